#pragma once

#include "rocsmith/report/page.hpp"

// The parts that charts are put together from.
namespace rocsmith {

/// With round ticks. It reaches beyond the values by `padding` of their range.
Axis axis_over(std::string label, double least, double greatest, double padding = 0.04);
/// The first name is at the top, at the height of the number of names, and the last is at 1.
Axis named_axis(const std::vector<std::string>& names);

/// The style of a chart's k-th series. Okabe and Ito's colours go with a dash and a shape, so that none is
/// needed.
Layer series(std::size_t k, Layer::Kind kind, std::string label = {});
/// A thin line to read the others against.
Layer guide(double x, double y, double x2, double y2, std::string label = {});
/// From the darkest to the lightest, in viridis, which keeps its order in grey and for colour-blind readers.
const std::vector<std::string>& ramp();

void add_point(Layer& layer, double x, double y);
void add_span(Layer& layer, double x, double y, double x2, double y2);

/// Leaves out of each line and area the points that no screen or printer could tell from a neighbour.
void thin(Chart& chart);

}  // namespace rocsmith
