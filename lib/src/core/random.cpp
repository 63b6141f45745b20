#include "rocsmith/core/random.hpp"

#include <cmath>
#include <numbers>

namespace rocsmith {

RandomStream RandomStream::fork(std::string_view task) const {
  RandomStream stream = *this;
  for (const char letter : task) stream = stream.fork(static_cast<unsigned char>(letter));
  return stream;
}

double RandomStream::normal() {
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace rocsmith
