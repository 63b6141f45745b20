#pragma once

#include <nlohmann/json.hpp>

#include "rocsmith/model/model.hpp"

// The pieces of JSON that the model file and the reports share.
namespace rocsmith {

using Json = nlohmann::ordered_json;

/// An object copies all that it holds whenever it grows, since its keys cannot be moved. This one has room.
inline Json with_room(Json object, std::size_t keys) {
  object.get_ref<Json::object_t&>().reserve(keys);
  return object;
}

inline void move_into(Json& object, Json others) {
  for (auto& [key, value] : others.get_ref<Json::object_t&>()) object[key] = std::move(value);
}

Json json_of(const Model& model);
Json json_of(const Target& target);
Json json_of(const DataSummary& data);
std::string text_of(const Json& json);

}  // namespace rocsmith
