#pragma once

#include <nlohmann/json.hpp>

#include "rocsmith/model/model.hpp"

// The pieces of JSON that the model file and the reports share.
namespace rocsmith {

using Json = nlohmann::ordered_json;

Json json_of(const Model& model);
Json json_of(const Target& target);
Json json_of(const DataSummary& data);
std::string text_of(const Json& json);

}  // namespace rocsmith
