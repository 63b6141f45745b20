#pragma once

#include "report/parts.hpp"
#include "rocsmith/validate/compare.hpp"

// The parts of a comparison's report that a cross-validated fit has too.
namespace rocsmith {

/// Its tables of performance alone.
std::vector<Report::Block> held_out_blocks(const Comparison& comparison);
Json json_of_held_out(const MethodResult& method, const Target& target, const EstimateRows& rows);

}  // namespace rocsmith
