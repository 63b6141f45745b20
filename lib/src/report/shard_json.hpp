#pragma once

#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

template <class State>
State parse_shard(std::string_view json, const std::string& source, std::string_view command) {
  try {
    return nlohmann::json::parse(json).at("shard").get<State>();
  } catch (const nlohmann::json::exception&) {
    throw InputError(fmt::format("{} is not the output of `{} --shard I/N --format json`, with N above 1",
                                 source, command));
  }
}

}  // namespace rocsmith
