-- The game's `helpers`, as far as they serve before a map exists.
local host = ...

local function compare_versions(first, second)
  local pattern = "^(%d+)%.(%d+)%.?(%d*)$"
  local one, other = {string.match(first, pattern)}, {string.match(second, pattern)}
  if not one[1] or not other[1] then error("expected versions such as 1.2.3", 2) end
  for part = 1, 3 do
    local difference = (tonumber(one[part]) or 0) - (tonumber(other[part]) or 0)
    if difference ~= 0 then return difference > 0 and 1 or -1 end
  end
  return 0
end

-- The language of technologies' costs is Lua's arithmetic, but that a product may go without its sign: "2L".
local function evaluate_expression(expression, variables)
  local names = {abs = math.abs, max = math.max, min = math.min}
  function names.log2(value) return math.log(value, 2) end
  function names.sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end
  for name, value in pairs(variables or {}) do names[name] = value end
  local words, follows_value = {"return"}, false
  local rest = string.match(expression, "^%s*(.*)")
  while rest ~= "" do
    local word = string.match(rest, "^[%d.]+[eE][-+]?%d+") or string.match(rest, "^[%d.]+")
      or string.match(rest, "^[%a_][%w_]*") or string.sub(rest, 1, 1)
    local is_value = tonumber(word) ~= nil or type(names[word]) == "number"
    if not (is_value or names[word] or string.find(word, "^[-+*/^(),]$")) then
      error("the expression has the unknown word " .. word, 2)
    end
    if follows_value and (is_value or names[word] or word == "(") then words[#words + 1] = "*" end
    words[#words + 1] = word
    follows_value = is_value or word == ")"
    rest = string.match(rest, "^%s*(.*)", #word + 1)
  end
  return assert(load(table.concat(words, " "), "=expression", "t", names))()
end

local function do_nothing() end

host.compare_versions = compare_versions
if compare_versions(host.version, "2.0.55") < 0 then return end

helpers = {
  compare_versions = compare_versions,
  evaluate_expression = evaluate_expression,
  game_version = host.version,
  json_to_table = host.json_to_table,
  object_name = "LuaHelpers",
  remove_path = do_nothing,
  stage = host.stage,
  table_to_json = host.table_to_json,
  write_file = do_nothing,
}
-- A mod could catch the error of a missing function, and go on to make another map than the game's.
setmetatable(helpers, {__index = function(_, name)
  if name ~= "instrument_mod" then host.lack("helpers." .. tostring(name)) end
end})
