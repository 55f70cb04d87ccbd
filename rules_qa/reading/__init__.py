"""From a file to pages, and from pages to passages with their boxes."""
