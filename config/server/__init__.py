"""Starting a worker, and what each request passes on its way in."""
