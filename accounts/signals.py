"""What the other apps add to an account."""

from django.dispatch import Signal

collecting_data = Signal()
"""Someone downloads their data. Gives `user`; each receiver returns a `PersonalData`."""
