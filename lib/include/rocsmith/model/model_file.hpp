#pragma once

#include <string>
#include <string_view>

#include "rocsmith/model/model.hpp"

// The JSON model file, which docs/model-file.md describes.
namespace rocsmith {

inline constexpr int model_format_version = 2;
inline constexpr std::size_t largest_model_file = std::size_t{256} << 20U;

std::string write_model(const Model& model);

/// `source` names the file in errors.
Model parse_model(std::string_view text, const std::string& source);

}  // namespace rocsmith
