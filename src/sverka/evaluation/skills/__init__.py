"""Turn failures into skills."""
