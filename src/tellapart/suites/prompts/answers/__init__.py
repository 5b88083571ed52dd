"""Finding the final answer in a reply that was given no format.

`markup` makes the reply plain text. `numerals`, `dates`, `options` and `phrases` find the values
that it mentions. `statements` picks the sentence that states the answer, by its `cues` and by the
`question` that it restates. `commitment` says which of its values that sentence asserts.
"""
