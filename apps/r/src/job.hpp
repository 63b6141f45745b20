#pragma once

#include <cstdint>
#include <deque>

#include "rocsmith/command/command.hpp"
#include "values.hpp"

namespace rocsmith::r {

/// The Job that an R list describes. Columns of doubles are not copied, so the list has to outlive it.
class HeldJob {
 public:
  explicit HeldJob(SEXP list);
  HeldJob(const HeldJob&) = delete;
  HeldJob& operator=(const HeldJob&) = delete;

  [[nodiscard]] const Job& job() const { return job_; }

 private:
  FrameColumn column_from(std::string name, SEXP cells);

  std::deque<std::vector<double>> numbers_;
  std::deque<std::vector<std::int32_t>> codes_;
  Job job_;
};

}  // namespace rocsmith::r
