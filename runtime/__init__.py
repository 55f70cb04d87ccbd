"""What every app stands on: commands, jobs, process pools, API errors, Markdown and icons."""
