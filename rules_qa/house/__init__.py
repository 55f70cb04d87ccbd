"""Our own rulebooks: from Markdown to a web page, a PDF and a searchable book."""
