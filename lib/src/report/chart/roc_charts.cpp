#include "report/chart/charts.hpp"

#include <fmt/format.h>

#include "report/chart/elements.hpp"
#include "report/parts.hpp"
#include "roc/measures.hpp"

namespace rocsmith {
namespace {

/// The mean of curves, each taken as the polygon that its area is measured under.
class MeanCurve {
 public:
  MeanCurve() : sums_(steps + 1) {}

  void add(const RocCurve& curve) {
    const std::vector<RocCurve::Point>& points = curve.points();
    std::size_t k = 0;
    for (std::size_t step = 0; step <= steps; ++step) {
      const double wanted = curve.controls() * static_cast<double>(step) / steps;
      while (k + 1 < points.size() && points[k + 1].false_positives <= with_slack(wanted)) ++k;
      const RocCurve::Point& at = points[k];
      const RocCurve::Point& next = points[std::min(k + 1, points.size() - 1)];
      const double gap = next.false_positives - at.false_positives;
      sums_[step] += std::lerp(at.true_positives, next.true_positives,
                               gap > 0 ? (wanted - at.false_positives) / gap : 0) /
                     curve.cases();
    }
    ++count_;
  }

  [[nodiscard]] Trace trace(std::string label) const {
    Trace mean{std::move(label), {0}, {0}};
    for (std::size_t step = 0; step <= steps && count_ > 0; ++step) {
      mean.fpf.push_back(static_cast<double>(step) / steps);
      mean.tpf.push_back(sums_[step] / count_);
    }
    return mean;
  }

 private:
  static constexpr std::size_t steps = 10'000;

  std::vector<double> sums_;
  double count_ = 0;
};

std::array<double, 2> point_at(const Scores& scores, double threshold) {
  return {mass_above(scores.controls, threshold) / scores.controls.mass(),
          mass_above(scores.cases, threshold) / scores.cases.mass()};
}

/// The part of the square that the target looks at. One that looks everywhere gets the partial area's.
Layer shading(const Target& target, bool mirrored) {
  const OperatingRange& range = target.range;
  Layer box{.kind = Layer::Kind::boxes, .colour = "#e69f00", .opacity = 0.16};
  if (mirrored) {
    const double to = target.measure == Measure::specificity ? 1 : range.sensitivity_to;
    add_span(box, 0, range.sensitivity, 1, to);
    box.label = fmt::format("Sensitivity {:g} to {:g}", range.sensitivity, to);
  } else {
    const double from = target.measure == Measure::tpf ? 0 : range.fpf_from;
    add_span(box, from, 0, range.fpf, 1);
    box.label = fmt::format("FPF {:g} to {:g}", from, range.fpf);
  }
  return box;
}

}  // namespace

std::string with_auc(const std::string& label, const Estimate& auc) {
  return fmt::format("{}, AUC {}", label, with_interval(auc, 2));
}

std::string caption_of_band(double level) {
  return fmt::format(" The band holds the {} interval of the TPF at each FPF.", percent(level));
}

Trace trace_of(std::string label, const RocCurve& curve) {
  Trace trace{std::move(label)};
  for (const RocCurve::Point& point : curve.points()) {
    trace.fpf.push_back(point.false_positives / curve.controls());
    trace.tpf.push_back(point.true_positives / curve.cases());
  }
  return trace;
}

Trace trace_of(std::string label, const Scores& scores, double threshold) {
  Trace trace = trace_of(std::move(label), RocCurve(scores));
  trace.operating_point = point_at(scores, threshold);
  return trace;
}

Trace pooled_trace(std::string label, const Sample& sample, const CrossValidation& validation) {
  MeanCurve mean;
  std::array<double, 2> point{};
  const auto repeats = static_cast<double>(validation.repeats.size());
  for (const HeldOut& held_out : validation.repeats) {
    if (repeats > 1) mean.add(RocCurve(by_class(sample, held_out.pooled)));
    const auto [fpf, tpf] = point_at(by_class(sample, held_out.calls), 0.5);
    point = {point[0] + fpf / repeats, point[1] + tpf / repeats};
  }
  Trace trace =
      repeats > 1 ? mean.trace(std::move(label))
                  : trace_of(std::move(label), RocCurve(by_class(sample, validation.repeats.front().pooled)));
  trace.operating_point = point;
  return trace;
}

Trace averaged_trace(std::string label, const Sample& sample, const CrossValidation& validation,
                     const FoldPlan& plan) {
  MeanCurve mean;
  for (std::size_t repeat = 0; repeat < plan.repeats.size(); ++repeat) {
    for (int fold = 0; fold < plan.count; ++fold) {
      const SomeScores some(by_class(sample, validation.repeats[repeat].scores),
                            rows_in_fold(plan.repeats[repeat], fold, true));
      if (const Scores scores = some.view(); scores.cases.size() > 0 && scores.controls.size() > 0)
        mean.add(RocCurve(scores));
    }
  }
  return mean.trace(std::move(label));
}

void add_roc_charts(std::vector<Chart>& charts, const Chart& heading, const std::vector<Trace>& traces,
                    const Target& target) {
  const bool mirrored = window_of(target.measure, target.range).value_or(RocWindow{}).mirrored;
  const std::string across = "False-positive fraction (1 \u2212 specificity)";
  const std::string up = "True-positive fraction (sensitivity)";
  Chart whole = heading;
  whole.x = axis_over(across, 0, 1, 0.015);
  whole.y = axis_over(up, 0, 1, 0.015);
  whole.layers = {shading(target, mirrored), guide(0, 0, 1, 1)};
  for (std::size_t k = 0; k < traces.size(); ++k) {
    const RocBand& band = traces[k].band;
    if (band.fpf.empty()) continue;
    Layer& area = whole.layers.emplace_back(series(traces[k].style.value_or(k), Layer::Kind::area));
    area.opacity = 0.14;
    for (std::size_t i = 0; i < band.fpf.size(); ++i) add_point(area, band.fpf[i], band.upper[i]);
    for (std::size_t i = band.fpf.size(); i-- > 0;) add_point(area, band.fpf[i], band.lower[i]);
  }
  for (std::size_t k = 0; k < traces.size(); ++k) {
    Layer& line =
        whole.layers.emplace_back(series(traces[k].style.value_or(k), Layer::Kind::line, traces[k].label));
    line.x = traces[k].fpf;
    line.y = traces[k].tpf;
  }
  for (std::size_t k = 0; k < traces.size(); ++k) {
    if (const auto& point = traces[k].operating_point)
      add_point(whole.layers.emplace_back(series(traces[k].style.value_or(k), Layer::Kind::points)),
                (*point)[0], (*point)[1]);
  }

  Chart zoom = whole;
  zoom.name += "-zoom";
  zoom.title += ", around the shaded range";
  zoom.caption = "The same curves, enlarged.";
  const double reach =
      std::clamp(1.6 * (mirrored ? 1 - target.range.sensitivity : target.range.fpf), 0.01, 1.0);
  (mirrored ? zoom.y : zoom.x) =
      mirrored ? axis_over(up, 1 - reach, 1, 0.015) : axis_over(across, 0, reach, 0.015);
  for (Chart* chart : {&whole, &zoom}) {
    thin(*chart);
    charts.push_back(std::move(*chart));
  }
}

}  // namespace rocsmith
