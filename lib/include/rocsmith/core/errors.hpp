#pragma once

#include <stdexcept>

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

}  // namespace rocsmith
