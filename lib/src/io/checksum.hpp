#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "rocsmith/core/spans.hpp"

struct evp_md_ctx_st;

namespace rocsmith {

/// SHA-256.
class Checksum {
 public:
  Checksum();

  Checksum& add(std::string_view bytes);
  Checksum& add(Values numbers);
  /// Ends the sum.
  std::string hex();

 private:
  std::shared_ptr<evp_md_ctx_st> state_;
};

}  // namespace rocsmith
