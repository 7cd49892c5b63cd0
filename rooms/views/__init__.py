"""Pages and endpoints. They only translate between HTTP and the functions beside them."""
