#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace rocsmith {

/// The data or the options cannot be used. The message tells the user what to change.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for the work to stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("interrupted") {}
};

/// ASCII letters only: names in other scripts are compared as they are.
std::string lower_case(std::string_view text);

/// "a, b, c", cut to "a, b and 7 more" past `most` items.
std::string list_of(const std::vector<std::string>& items, std::size_t most = 30);

/// 'text', cut short if it is long.
std::string in_quotes(std::string_view text);

/// "1 case", "2 cases".
std::string count_of(std::size_t count, std::string_view noun);

/// How many characters must be added, removed or replaced to turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// "Did you mean 'x'?" for the closest of `choices`, or else the list of them.
std::string suggest(std::string_view unknown, const std::vector<std::string>& choices);

}  // namespace rocsmith
