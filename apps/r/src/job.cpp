#include "job.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "entries.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith::r {
namespace {

// A vector such as 1:n is only made when its address is asked for, which can fail.
std::span<const double> doubles_in(SEXP values) {
  return {cpp11::safe[REAL_RO](values), static_cast<std::size_t>(Rf_xlength(values))};
}

std::span<const int> integers_in(SEXP values) {
  return {cpp11::safe[INTEGER_RO](values), static_cast<std::size_t>(Rf_xlength(values))};
}

std::span<const SEXP> strings_in(SEXP values) {
  return {cpp11::safe[STRING_PTR_RO](values), static_cast<std::size_t>(Rf_xlength(values))};
}

std::vector<double> as_doubles(std::span<const int> integers) {
  std::vector<double> numbers(integers.size());
  std::ranges::transform(integers, numbers.begin(),
                         [](int x) { return x == NA_INTEGER ? std::nan("") : static_cast<double>(x); });
  return numbers;
}

template <class Item>
Setting one_or_many(std::vector<Item> items) {
  if (items.size() == 1) return std::move(items.front());
  return items;
}

Setting setting_from(const std::string& name, SEXP value) {
  if (TYPEOF(value) == STRSXP) return one_or_many(texts_from(value));
  if (TYPEOF(value) == INTSXP) return one_or_many(as_doubles(integers_in(value)));
  if (TYPEOF(value) == LGLSXP && Rf_xlength(value) == 1) return LOGICAL_ELT(value, 0) != 0;
  if (TYPEOF(value) != REALSXP) throw InputError("`" + name + "` must be numbers, strings, TRUE or FALSE");
  const std::span<const double> numbers = doubles_in(value);
  return one_or_many(std::vector(numbers.begin(), numbers.end()));
}

template <class Visit>
void for_each_named(SEXP list, const Visit& visit) {
  R_xlen_t i = 0;
  for (const std::string& name : names_of(list)) visit(name, VECTOR_ELT(list, i++));
}

const char* kind_of(SEXP column) {
  const int type = TYPEOF(column);
  if (Rf_inherits(column, "POSIXlt") == TRUE) return "classed";
  if (type != REALSXP && type != INTSXP && type != LGLSXP && type != STRSXP) return "other";
  if (Rf_isArray(column) == TRUE && Rf_nrows(column) != Rf_xlength(column)) return "other";
  if (Rf_isFactor(column) == TRUE || type == LGLSXP) return "levels";
  if (type == STRSXP) return "text";
  return Rf_isObject(column) == TRUE ? "classed" : "number";
}

}  // namespace

cpp11::sexp column_kinds(SEXP columns) {
  std::vector<std::string> kinds;
  for (R_xlen_t j = 0; j < Rf_xlength(columns); ++j) kinds.emplace_back(kind_of(VECTOR_ELT(columns, j)));
  return to_r(kinds);
}

HeldJob::HeldJob(SEXP list) {
  job_.command = text_from(element(list, "command"));
  if (SEXP call = element(list, "call"); call != R_NilValue) job_.call = text_from(call);
  for_each_named(element(list, "options"), [&](const std::string& name, SEXP value) {
    job_.settings.emplace_back(name, setting_from(name, value));
  });
  for_each_named(element(list, "models"), [&](const std::string& name, SEXP text) {
    job_.models.emplace_back(name, parse_model(text_from(text), name));
  });
  for_each_named(element(list, "shards"), [&](const std::string& name, SEXP json) {
    job_.shards.emplace_back(name, text_from(json));
  });

  SEXP data = element(list, "data");
  if (TYPEOF(data) == STRSXP) {
    job_.data = text_from(data);
    job_.checksum_files = true;
  } else if (data != R_NilValue) {
    Frame& frame = job_.data.emplace<Frame>();
    if (SEXP name = element(list, "data_name"); name != R_NilValue) frame.name = text_from(name);
    frame.notes = texts_from(element(list, "notes"));
    for_each_named(data, [&](const std::string& name, SEXP cells) {
      frame.columns.push_back(column_from(name, cells));
    });
  }
}

FrameColumn HeldJob::column_from(std::string name, SEXP cells) {
  FrameColumn column{std::move(name)};
  const bool is_factor = Rf_isFactor(cells) == TRUE;
  if (is_factor || TYPEOF(cells) == LGLSXP) {
    column.labels = is_factor ? texts_from(Rf_getAttrib(cells, R_LevelsSymbol))
                              : std::vector<std::string>{"FALSE", "TRUE"};
    // A factor's levels are in alphabetical order unless somebody chose another.
    column.ordered = !is_factor || Rf_inherits(cells, "ordered") == TRUE ||
                     !std::ranges::is_sorted(column.labels, {}, lower_case);
    std::vector<std::int32_t>& codes = codes_.emplace_back();
    for (const int code : integers_in(cells))
      codes.push_back(code == NA_INTEGER ? -1 : code - (is_factor ? 1 : 0));
    column.codes = codes;
  } else if (TYPEOF(cells) == STRSXP) {
    // R keeps one copy of each string, so its address identifies it.
    std::unordered_map<SEXP, std::int32_t> places{{NA_STRING, -1}};
    std::vector<std::int32_t>& codes = codes_.emplace_back();
    for (SEXP cell : strings_in(cells)) {
      const auto [place, is_new] = places.try_emplace(cell, static_cast<std::int32_t>(column.labels.size()));
      if (is_new) column.labels.push_back(utf8_of(cell));
      codes.push_back(place->second);
    }
    column.codes = codes;
  } else if (TYPEOF(cells) == INTSXP) {
    column.numbers = numbers_.emplace_back(as_doubles(integers_in(cells)));
  } else {
    column.numbers = doubles_in(cells);
  }
  if (SEXP labels = Rf_getAttrib(cells, cpp11::safe[Rf_install]("labels"));
      TYPEOF(labels) == REALSXP && !column.numbers.empty()) {
    const double* code = doubles_in(labels).data();
    for (const std::string& label : names_of(labels)) {
      if (!std::isnan(*code)) column.value_labels[*code] = label;
      ++code;
    }
  }
  return column;
}

}  // namespace rocsmith::r
