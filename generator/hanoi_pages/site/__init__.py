"""The site model: which pages, handouts and files it has, and their URLs."""
