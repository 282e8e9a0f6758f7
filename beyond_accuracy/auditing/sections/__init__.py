"""The sections of an audit. Each gives its evidence and its findings, or says why the data cannot support it."""
