"""Loading a user's own predictions from a file, an upload or a DataFrame. pandas is imported only on use.

There are two steps. `sources.read_table` parses any source into a `RawTable`. `load.load_predictions` then decides
what each column means, and keeps its decisions in a `Reading`. If a table can be read in two ways, it raises
`NeedsChoice` and does not guess.
"""
