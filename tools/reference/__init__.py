"""`make reference`: writes what repeats a table, in the help patches, the overview and the docs."""
