"""Networks that others trained, from the model hub or a folder."""
