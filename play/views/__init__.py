"""The pages of the play app."""
