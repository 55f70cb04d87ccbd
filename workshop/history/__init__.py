"""Every saved version of what editors change: recording, comparing and going back."""
