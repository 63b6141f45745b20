#pragma once

#include "model/calculation.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith {

/// A term's formula, with each label's code filled in. Throws InputError if it does not fit the model's
/// inputs.
Calculation calculation_of(const Term& term, const Model& model);

}  // namespace rocsmith
