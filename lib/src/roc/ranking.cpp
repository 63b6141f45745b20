#include "rocsmith/roc/influence.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/order.hpp"

namespace rocsmith {
namespace {

/// Returns the scores from the highest down, and then minus infinity.
std::vector<double> list_members(Values scores, std::size_t first_row,
                                 std::vector<Ranking::Member>& members) {
  std::vector<std::uint32_t> order;
  kernels::order_ascending(scores, order);
  std::vector<double> descending(order.size() + 1, -HUGE_VAL);
  members.resize(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) {
    const std::uint32_t i = order[order.size() - 1 - k];
    members[k].row = static_cast<std::uint32_t>(first_row + i);
    descending[k] = scores[i];
  }
  return descending;
}

}  // namespace

Ranking::Ranking(const Scores& scores) {
  const std::vector<double> a = list_members(scores.cases.values, 0, cases);
  const std::vector<double> b = list_members(scores.controls.values, cases.size(), controls);
  cases.emplace_back();  // Room for the merge to write past the last member.
  controls.emplace_back();
  for (std::uint32_t i = 0, j = 0; i + j + 2 < a.size() + b.size();) {
    if (a[i] != b[j]) {  // Without a branch on which is higher, which cannot be predicted.
      cases[i].others_above = cases[i].others_not_below = j;
      controls[j].others_above = controls[j].others_not_below = i;
      const auto case_first = static_cast<std::uint32_t>(a[i] > b[j]);
      i += case_first;
      j += 1 - case_first;
      continue;
    }
    const std::uint32_t first_case = i;
    const std::uint32_t first_control = j;
    while (a[i] == a[first_case]) ++i;
    while (b[j] == a[first_case]) ++j;
    for (std::uint32_t k = first_case; k < i; ++k) cases[k] = {cases[k].row, first_control, j};
    for (std::uint32_t k = first_control; k < j; ++k) controls[k] = {controls[k].row, first_case, i};
  }
  cases.pop_back();
  controls.pop_back();
  if (!scores.weighted()) return;
  for (const ClassScores& members : {scores.cases, scores.controls}) {
    for (std::size_t i = 0; i < members.size(); ++i) weights.push_back(weight_at(members.weights, i));
  }
}

Ranking Ranking::mirrored() const {
  const auto from_below = [](const std::vector<Member>& members, std::size_t others) {
    std::vector<Member> turned(members.rbegin(), members.rend());
    const auto count = static_cast<std::uint32_t>(others);
    for (Member& member : turned)
      member = {member.row, count - member.others_not_below, count - member.others_above};
    return turned;
  };
  Ranking result;
  result.cases = from_below(controls, cases.size());
  result.controls = from_below(cases, controls.size());
  result.weights = weights;
  return result;
}

std::vector<double> running_weights(const std::vector<Ranking::Member>& members, Values weights) {
  std::vector<double> running(members.size() + 1);
  for (std::size_t k = 0; k < members.size(); ++k)
    running[k + 1] = running[k] + weight_at(weights, members[k].row);
  return running;
}

}  // namespace rocsmith
