"""The pages of the assistant and of rulebooks."""
