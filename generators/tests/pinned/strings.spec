s
name
brackets

s in [a-z]{1,100000}
name matches "[A-Z][a-z]{0,9}"
brackets in [()]{2,100}
balanced(brackets)
try s: "hello"
