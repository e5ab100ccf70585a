// Everything about Urban Terror's module that is inferred, or is Urtext's own choice, and not established.
// docs/urban-terror.md lists the same for users. Whoever can run the module should correct it here.
#pragma once

#include <cstddef>
#include <string_view>

namespace urtext::quake3::urt::choices {

// Inferred.

/// The result of a scan whose input ends where a comma should be: a mismatch like any other.
constexpr int result_at_end_of_input = -1;
/// The formatter is id's original, which cuts off, and not ioquake3's, which rounds.
constexpr int decimals = 6;
/// Stock Quake 3's buffer size for the cvars that a session is read from.
constexpr std::size_t session_buffer_size = 1024;
/// The writer mirrors the reader, and prints a negative number with its sign.
constexpr std::string_view session_separator = ",";
/// The second to fifth integers go straight into the client, and the rest by way of the stack.
constexpr std::size_t first_session_boolean = 5;

// Urtext's own choices.

/// The white space that a float field may start with.
constexpr std::string_view white_space = " \t\n\v\f\r";
/// A longer field is "very long", and what the module does with one is not known.
constexpr std::size_t longest_field = 127;
/// Text after the ignore list's last comma counts as a piece, unless it is empty.
constexpr bool empty_last_piece_marks_slot_0 = false;
/// What the ignore list's writer puts after each slot.
constexpr std::string_view after_ignored_slot = ",";

}  // namespace urtext::quake3::urt::choices
