-- The game's `defines`. Only the directions have their true numbers. The others differ between trials.
local host = ...
local is_2_0 = host.compare_versions(host.version, "2.1.0") < 0

local function words_of(text)
  local words = {}
  for word in string.gmatch(text, "%S+") do words[#words + 1] = word end
  return words
end

-- The game's order of these keys is not known.
local function fill(target, names, value_for)
  table.sort(names, host.reverses_tables and function(one, other) return one > other end or nil)
  for _, name in ipairs(names) do target[name] = value_for(name) end
  return target
end

-- Each member that is asked for exists, with a value of its own.
local function open_table(make_value)
  return setmetatable({}, {__index = function(self, name)
    self[name] = make_value()
    return self[name]
  end})
end

local last_number = host.reverses_tables and 1000 or 0
local function enumeration()
  return open_table(function()
    last_number = last_number + 1
    return last_number
  end)
end

defines = fill({}, words_of([[alert_type behavior_result build_check_type build_mode cargo_destination
  chain_signal_state chunk_generated_status command compound_command controllers deconstruction_item difficulty
  disconnect_reason distraction electric_interface_mode entity_status entity_status_diode events
  flow_precision_index game_controller_interaction group_state gui_type input_action input_method inventory
  logistic_group_type logistic_member_index logistic_mode logistic_section_type mouse_button_type moving_state
  print_skip print_sound rail_connection_direction rail_direction rail_layer relative_gui_position
  relative_gui_type render_mode rich_text_setting robot_order_type rocket_silo_status
  segmented_unit_activity_mode selection_mode shooting signal_state space_platform_state target_type train_state
  transport_line wire_connector_id wire_origin wire_type]]), enumeration)
defines.control_behavior = open_table(enumeration)
defines.riding = open_table(enumeration)
if is_2_0 then
  defines.default_icon_size = 64
else
  defines.constant = {default_icon_size = 64}
end

defines.direction = {}
for number, name in ipairs(words_of([[north northnortheast northeast eastnortheast east eastsoutheast southeast
  southsoutheast south southsouthwest southwest westsouthwest west westnorthwest northwest northnorthwest]])) do
  defines.direction[name] = number - 1
end

-- From 2.1 on, a file of the game has these.
local types_of_2_0 = {
  achievement = [[achievement build-entity-achievement change-surface-achievement
    combat-robot-count-achievement complete-objective-achievement construct-with-robots-achievement
    create-platform-achievement deconstruct-with-robots-achievement deliver-by-robots-achievement
    deplete-resource-achievement destroy-cliff-achievement dont-build-entity-achievement
    dont-craft-manually-achievement dont-kill-manually-achievement
    dont-research-before-researching-achievement dont-use-entity-in-energy-production-achievement
    equip-armor-achievement group-attack-achievement kill-achievement module-transfer-achievement
    place-equipment-achievement player-damaged-achievement produce-achievement
    produce-per-hour-achievement research-achievement research-with-science-pack-achievement
    shoot-achievement space-connection-distance-traveled-achievement train-path-achievement
    use-entity-in-energy-production-achievement use-item-achievement]],
  ["active-trigger"] = [[chain-active-trigger delayed-active-trigger]],
  decorative = [[optimized-decorative]],
  entity = [[accumulator agricultural-tower ammo-turret arithmetic-combinator arrow artillery-flare
    artillery-projectile artillery-turret artillery-wagon assembling-machine asteroid asteroid-collector
    beacon beam boiler burner-generator capture-robot car cargo-bay cargo-landing-pad cargo-pod
    cargo-wagon character character-corpse cliff combat-robot constant-combinator construction-robot
    container corpse curved-rail-a curved-rail-b decider-combinator deconstructible-tile-proxy
    display-panel electric-energy-interface electric-pole electric-turret elevated-curved-rail-a
    elevated-curved-rail-b elevated-half-diagonal-rail elevated-straight-rail entity-ghost explosion fire
    fish fluid-turret fluid-wagon furnace fusion-generator fusion-reactor gate generator
    half-diagonal-rail heat-interface heat-pipe highlight-box infinity-cargo-wagon infinity-container
    infinity-pipe inserter item-entity item-request-proxy lab lamp land-mine lane-splitter
    legacy-curved-rail legacy-straight-rail lightning lightning-attractor linked-belt linked-container
    loader loader-1x1 locomotive logistic-container logistic-robot market mining-drill offshore-pump
    particle-source pipe pipe-to-ground plant player-port power-switch programmable-speaker projectile
    proxy-container pump radar rail-chain-signal rail-ramp rail-remnants rail-signal rail-support reactor
    resource roboport rocket-silo rocket-silo-rocket rocket-silo-rocket-shadow segment segmented-unit
    selector-combinator simple-entity simple-entity-with-force simple-entity-with-owner smoke-with-trigger
    solar-panel space-platform-hub speech-bubble spider-leg spider-unit spider-vehicle splitter sticker
    storage-tank straight-rail stream temporary-container thruster tile-ghost train-stop transport-belt
    tree turret underground-belt unit unit-spawner valve wall]],
  equipment = [[active-defense-equipment battery-equipment belt-immunity-equipment energy-shield-equipment
    equipment-ghost generator-equipment inventory-bonus-equipment movement-bonus-equipment
    night-vision-equipment roboport-equipment solar-panel-equipment]],
  item = [[ammo armor blueprint blueprint-book capsule copy-paste-tool deconstruction-item gun item
    item-with-entity-data item-with-inventory item-with-label item-with-tags module rail-planner
    repair-tool selection-tool space-platform-starter-pack spidertron-remote tool upgrade-item]],
  particle = [[optimized-particle]],
  ["space-location"] = [[planet space-location]],
}
local lone_types_of_2_0 = [[airborne-pollutant ambient-sound ammo-category animation asteroid-chunk
  autoplace-control burner-usage collision-layer custom-event custom-input damage-type deliver-category
  deliver-impact-combination editor-controller equipment-category equipment-grid fluid font
  fuel-category god-controller gui-style impact-category item-group item-subgroup map-gen-presets
  map-settings mod-data module-category mouse-cursor noise-expression noise-function procession
  procession-layer-inheritance-group quality recipe recipe-category remote-controller resource-category
  shortcut sound space-connection spectator-controller sprite surface surface-property technology tile
  tile-effect tips-and-tricks-item tips-and-tricks-item-category trigger-target-type trivial-smoke
  tutorial utility-constants utility-sounds utility-sprites virtual-signal]]

local function add_types(types, name, node)
  if not node._abstract then types[#types + 1] = name end
  for inner_name, inner in pairs(node) do
    if type(inner) == "table" then add_types(types, inner_name, inner) end
  end
  return types
end

local types_by_base = {}
local has_hierarchy, hierarchy = pcall(require, "__core__/lualib/prototype-hierarchy")
if has_hierarchy then
  for base, node in pairs(hierarchy) do types_by_base[base] = add_types({}, base, node) end
else
  for base, types in pairs(types_of_2_0) do types_by_base[base] = words_of(types) end
  for _, base in ipairs(words_of(lone_types_of_2_0)) do types_by_base[base] = {base} end
end

local bases = {}
for base in pairs(types_by_base) do bases[#bases + 1] = base end
defines.prototypes = fill({}, bases, function(base)
  return fill({}, types_by_base[base], function() return 0 end)
end)
