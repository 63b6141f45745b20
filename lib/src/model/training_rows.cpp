#include "rocsmith/model/model.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/rounding.hpp"
#include "core/row_hash.hpp"
#include "kernels/order.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t stored_pairs = 256;
constexpr std::size_t most_markers_hashed = 32;
/// How far to look for a row's neighbour, when other rows have come between them.
constexpr std::size_t widest_search = 64;
constexpr double false_alarm = 1e-6;

struct HashedRow {
  std::uint64_t hash;
  Index row;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  auto operator<=>(const HashedRow&) const = default;
};

/// Sorted. Of a large study, only those with hashes as low as its lowest thousand or so.
std::vector<HashedRow> lowest_hashes(const Matrix& values, std::span<const Index> columns,
                                     std::size_t training_rows) {
  std::vector<std::uint64_t> hashes(values.rows(), 1);
  for (const Index j : columns.first(std::min(columns.size(), most_markers_hashed))) {
    for (Index row = 0; row < values.rows(); ++row)
      hashes[row] = hash_with_value(hashes[row], values(row, j));
  }
  const std::uint64_t reach =
      std::numeric_limits<std::uint64_t>::max() / (training_rows / (4 * stored_pairs) + 1);
  std::vector<HashedRow> rows;
  for (Index row = 0; row < values.rows(); ++row) {
    if (const std::uint64_t hash = hash_with(hashes[row], 0); hash <= reach) rows.push_back({hash, row});
  }
  std::ranges::sort(rows);
  return rows;
}

std::uint32_t digest_of(std::uint64_t first, std::uint64_t second) {
  return static_cast<std::uint32_t>(hash_with(hash_with(hash_with(1, first), second), 0) >> 32U);
}

bool holds_stored_pairs(const Model& model, const Matrix& values, std::span<const Index> columns) {
  const TrainingSignature& signature = model.training_rows;
  const std::size_t training_rows = model.data.counts.cases + model.data.counts.controls;
  if (signature.pairs.empty() || training_rows == 0) return false;
  std::vector<std::uint64_t> hashes;
  for (const HashedRow& each : lowest_hashes(values, columns, training_rows)) {
    if (hashes.empty() || hashes.back() != each.hash) hashes.push_back(each.hash);
  }
  const std::size_t reach =
      std::min(widest_search, 4 + 4 * static_cast<std::size_t>(values.rows()) / training_rows);
  // A large cohort has millions of pairs, nearly all of which this rules out without a search.
  std::vector<bool> may_be_stored(std::size_t{1} << 16U);
  for (const std::uint32_t digest : signature.pairs) may_be_stored[digest >> 16U] = true;
  double found = 0;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    for (std::size_t k = i + 1; k < std::min(hashes.size(), i + 1 + reach); ++k) {
      const std::uint32_t digest = digest_of(hashes[i], hashes[k]);
      if (may_be_stored[digest >> 16U] && std::ranges::binary_search(signature.pairs, digest)) ++found;
    }
  }
  // By chance, new subjects may repeat both rows of a pair, or two other rows may share its digest.
  const double present = -std::expm1(-signature.coincidence * static_cast<double>(values.rows()));
  const double expected = static_cast<double>(std::min(stored_pairs, training_rows)) * present * present +
                          static_cast<double>(hashes.size() * reach * stored_pairs) * 0x1p-32;
  return found > 1 && boost::math::gamma_p(found, expected) < false_alarm;
}

/// A score with few values can have the same overall mean by chance, so each class's must then agree.
bool has_training_means(const Model& model, Vector scores, Index cases) {
  const Counts& counts = model.data.counts;
  const auto rows = static_cast<double>(scores.size());
  if (static_cast<std::size_t>(scores.size()) != counts.cases + counts.controls) return false;
  const double case_sum = static_cast<double>(counts.cases) * model.training_rows.means[0];
  const double sum = case_sum + static_cast<double>(counts.controls) * model.training_rows.means[1];
  const double tolerance = 1e-12 * scores.cwiseAbs().sum();
  if (!(std::abs(scores.sum() - sum) <= tolerance)) return false;
  if (static_cast<std::size_t>(cases) == counts.cases &&
      std::abs(scores.head(cases).sum() - case_sum) <= tolerance)
    return true;
  kernels::sort_ascending(view(scores));
  return static_cast<double>(std::unique(scores.begin(), scores.end()) - scores.begin()) > rows / 2;
}

}  // namespace

TrainingSignature sign_training_rows(const Model& model, const Sample& sample, const Vector& scores) {
  TrainingSignature signature{{scores.head(sample.cases()).mean(), scores.tail(sample.controls()).mean()}};
  const std::vector<HashedRow> rows =
      lowest_hashes(sample.markers(), model.columns_in(sample.names()), sample.rows());
  const auto subject_of = [&](const HashedRow& each) {
    return sample.clusters().empty() ? each.row : sample.clusters()[each.row];
  };
  // Values that two subjects share are likely to come up in a new cohort too, so they are not used.
  std::vector<std::uint64_t> unique;
  double shared_by_two = 0;
  for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
    end = std::find_if(first, rows.end(), [&](const HashedRow& each) { return each.hash != first->hash; });
    const auto others = std::count_if(
        first, end, [&](const HashedRow& each) { return subject_of(each) != subject_of(*first); });
    if (others == 0) unique.push_back(first->hash);
    if (others == 1) ++shared_by_two;
  }
  if (unique.size() < 2) return signature;
  // Good and Turing's estimate for a value that was seen once, raised to allow for its own error.
  const double repeats = shared_by_two + 1 + 2 * std::sqrt(shared_by_two);
  signature.coincidence = coarsely(2 * repeats / static_cast<double>(unique.size() * sample.rows()));
  std::uint64_t padding = 0;
  for (const std::uint64_t hash : unique) padding = hash_with(padding, hash);
  for (std::size_t k = 0; k < stored_pairs; ++k)
    signature.pairs.push_back(k + 1 < unique.size() ? digest_of(unique[k], unique[k + 1])
                                                    : digest_of(padding, k));
  std::ranges::sort(signature.pairs);
  return signature;
}

bool has_training_rows(const Model& model, const Matrix& values, Index cases) {
  std::vector<Index> columns(values.cols());
  std::iota(columns.begin(), columns.end(), 0);
  return holds_stored_pairs(model, values, columns) ||
         has_training_means(model, model.scores(values, model.markers()), cases);
}

bool has_recalibration_rows(const Model& model, const Sample& sample) {
  if (!model.risk || model.risk->updates.empty()) return false;
  const RiskUpdate& update = model.risk->updates.back();
  Model as_if_fitted = model;
  as_if_fitted.training_rows = update.rows;
  as_if_fitted.data.counts = {.cases = update.cases, .controls = update.controls};
  return has_training_rows(as_if_fitted, sample);
}

bool has_training_rows(const Model& model, const Sample& sample) {
  return holds_stored_pairs(model, sample.markers(), model.columns_in(sample.names())) ||
         has_training_means(model, model.scores(sample), sample.cases());
}

}  // namespace rocsmith
