"""The editors’ side of the site: the admin, and the jobs that editors start from it."""
