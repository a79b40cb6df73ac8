"""How athletes say things, in folded English and Spanish.

A phrase must make up its whole clause, apart from a known kind of tail. So "tired" is heard and
"tired of this wind" is not, and neither is "the dog is tired". Prefer `amid`, which takes key words
in any order, to a new phrase. `LEN` stands for a length of time, `PART` for a part of the body, and
`D0`, `D1` and so on for days. Only `gist` allows words that it does not know.
"""
