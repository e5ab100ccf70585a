std = "lua52"
max_line_length = 112
globals = {"defines", "helpers", "serpent"}
