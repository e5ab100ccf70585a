-- The game offers the library serpent. Mods use it for messages, and now and then to copy or to compare tables.
-- This has its functions, and writes Lua that gives the same value back, though not in the same layout.
local concat, find, format, gsub, rep, sort = table.concat, string.find, string.format, string.gsub, string.rep,
  table.sort
local load, next, pcall, tostring, type = load, next, pcall, tostring, type

local keywords = {}
for word in string.gmatch([[and break do else elseif end false for function goto if in local nil not or repeat
  return then true until while]], "%a+") do
  keywords[word] = true
end

local function scalar_text(value, options)
  local kind = type(value)
  if kind == "string" then return (gsub(format("%q", value), "\n", "n")) end
  if kind == "function" then return "function() end" end
  if kind ~= "number" then return tostring(value) end
  if value ~= value then return "0/0" end
  if value == 1 / 0 or value == -1 / 0 then return value > 0 and "1/0" or "-1/0" end
  return format(options.numformat or "%.16g", value)
end

local function comes_first(one, other)
  if type(one) ~= type(other) then return type(one) < type(other) end
  return (type(one) == "number" or type(one) == "string") and one < other
end

local function value_text(value, options, level, open)
  if type(value) ~= "table" then return scalar_text(value, options) end
  if open[value] then return "nil" end
  if next(value) == nil or level >= (options.maxlevel or 1 / 0) then return "{}" end
  open[value] = true
  local parts, keys, count = {}, {}, 0
  while value[count + 1] ~= nil do
    count = count + 1
    parts[count] = value_text(value[count], options, level + 1, open)
  end
  for key in next, value do
    if type(key) ~= "number" or key < 1 or key > count or key % 1 ~= 0 then keys[#keys + 1] = key end
  end
  if options.sortkeys ~= false then sort(keys, comes_first) end
  for index = 1, #keys do
    local key = keys[index]
    local is_name = type(key) == "string" and find(key, "^[%a_][%w_]*$") and not keywords[key]
    local name = is_name and key or "[" .. value_text(key, options, level + 1, open) .. "]"
    parts[#parts + 1] = name .. " = " .. value_text(value[key], options, level + 1, open)
  end
  open[value] = nil
  if not options.indent then return "{" .. concat(parts, ", ") .. "}" end
  local margin = "\n" .. rep(options.indent, level)
  return "{" .. margin .. options.indent .. concat(parts, "," .. margin .. options.indent) .. margin .. "}"
end

local function writer(defaults, frame)
  return function(value, given)
    local options = {}
    for name, option in next, defaults do options[name] = option end
    for name, option in next, given or {} do options[name] = option end
    return format(frame, value_text(value, options, 0, {}))
  end
end

serpent = {
  block = writer({indent = "  "}, "%s"),
  line = writer({}, "%s"),
  serialize = writer({}, "%s"),
  dump = writer({numformat = "%.17g", sortkeys = false}, "do local _ = %s; return _; end"),
}

function serpent.load(text)
  local chunk, message = load("return " .. text, "=serpent", "t", {})
  if not chunk then chunk, message = load(text, "=serpent", "t", {}) end
  if not chunk then return nil, message end
  return pcall(chunk)
end
