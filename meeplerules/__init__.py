"""The wiring of the site: settings, routes, the server and its commands."""
