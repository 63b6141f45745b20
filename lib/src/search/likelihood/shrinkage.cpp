#include "search/likelihood/shrinkage.hpp"

#include "kernels/sigmoid.hpp"

namespace rocsmith {
namespace {

/// Alternates Newton's steps for the coefficients with MacKay's for their prior variances.
class Fitter {
 public:
  Fitter(const AdditiveProblem& problem, Vector relevance, const Execution& execution)
      : problem_(problem),
        execution_(execution),
        posterior_(Posterior::of(problem)),
        relevance_(std::move(relevance)) {
    const double cases = problem.weights.head(problem.cases).sum();
    log_odds_ = near_ = Vector::Constant(problem.x.rows(), std::log(cases / (problem.weights.sum() - cases)));
    posterior_->set_relevance(relevance_);
  }

  /// Finds the variances that the kinds share, from `start`. A kind that starts at zero stays out. Returns
  /// the log evidence.
  double learn_variances(const ByKind& start) {
    constexpr int most_rounds = 12;
    // A weak prior, worth half a degree of freedom, that the log odds have a variance near 1.
    constexpr double prior_freedom = 0.5;
    const double usual = 1 / static_cast<double>(problem_.markers);
    variances_ = start;
    for (int round = 1;; ++round) {
      const bool has_settled = step();
      const ByKind next = (variances_ > 0)
                              .select((posterior_->sizes * variances_ + prior_freedom * usual) /
                                          (posterior_->freedoms + prior_freedom),
                                      0);
      if ((has_settled && ((next - variances_).abs() <= 0.1 * variances_).all()) || round == most_rounds)
        break;
      variances_ = next;
    }
    settle();
    return log_likelihood() - posterior_->sizes.sum() / 2 - posterior_->log_narrowing;
  }

  /// For each marker: its squared coefficients over their prior variances, and its freedoms. Lines, then
  /// bends.
  [[nodiscard]] std::array<Eigen::ArrayX2d, 2> by_marker() const {
    const Index p = problem_.markers;
    const auto gathered = [&](const Eigen::ArrayXd& values) {
      Eigen::ArrayX2d sums(p, 2);
      sums << values.head(p),
          values.tail(values.size() - p).reshaped(problem_.bends_each(), p).colwise().sum().transpose();
      return sums;
    };
    const Eigen::ArrayXd squares =
        posterior_->coefficients().array().square() / relevance_.array().max(1e-300);
    return {gathered(squares).rowwise() / variances_.max(1e-300).transpose(),
            gathered(posterior_->column_freedoms())};
  }

  /// Multiplies each marker's prior variances, and fits again.
  void rescale(const Eigen::ArrayX2d& factors) {
    const Index p = problem_.markers;
    relevance_.head(p).array() *= factors.col(0);
    relevance_.tail(relevance_.size() - p).reshaped(problem_.bends_each(), p).array().rowwise() *=
        factors.col(1).transpose();
    posterior_->set_relevance(relevance_);
    step();
    settle();
  }

  [[nodiscard]] ShrunkFit fit() const {
    return {posterior_->coefficients(), log_likelihood(), variances_[0]};
  }

 private:
  [[nodiscard]] double log_likelihood() const {
    return RowDerivatives(log_odds_, problem_.cases, problem_.weights).log_likelihood;
  }

  /// Returns whether it has all but stopped moving.
  bool step() {
    constexpr double longest_step = 3;
    execution_.check_stop();
    const RowDerivatives at(near_, problem_.cases, problem_.weights);
    log_odds_ = posterior_->solve(variances_, at.curvatures, at.curvatures.cwiseProduct(near_) + at.slopes);
    const Vector change = log_odds_ - near_;
    // Each row is held back by itself, so that one outlier does not slow the rest.
    near_ += change.cwiseMin(longest_step).cwiseMax(-longest_step);
    return has_settled_ = change.cwiseAbs2().dot(at.curvatures) < 1;
  }

  void settle() {
    for (int round = 0; round < 50 && !has_settled_; ++round) step();
  }

  const AdditiveProblem& problem_;
  const Execution& execution_;
  std::unique_ptr<Posterior> posterior_;
  Vector relevance_;
  ByKind variances_;
  Vector log_odds_;
  /// The log odds around which the likelihood is taken as quadratic.
  Vector near_;
  bool has_settled_ = false;
};

}  // namespace

RowDerivatives::RowDerivatives(const Vector& log_odds, Index cases, const Vector& weights)
    : slopes(log_odds.size()), curvatures(log_odds.size()) {
  const auto add = [&](Index first, Index count, double sign) {
    const auto part = [&](auto all) { return all.subspan(first, count); };
    log_likelihood += kernels::log_sigmoid_sum(part(view(log_odds)), part(view(weights)), sign,
                                               part(view(slopes)), part(view(curvatures)));
  };
  add(0, cases, 1);
  add(cases, log_odds.size() - cases, -1);
  // A working response is divided by these.
  curvatures = curvatures.cwiseMax(1e-6 * weights);
}

ShrunkFit shrunk_fit(const AdditiveProblem& problem, const Vector& sds, const std::vector<bool>& kept,
                     const Execution& execution) {
  constexpr int sparse_rounds = 2;
  constexpr double sparse_share = 0.4;
  const Index p = problem.markers;
  Vector relevance = Vector::Ones(problem.x.cols());
  relevance.head(p) = (sds.array() > 0).select(sds.array().square().inverse(), 0);
  Fitter fitter(problem, relevance, execution);
  const double evidence = fitter.learn_variances({2 / static_cast<double>(p), 0});
  const double straight = fitter.fit().variance;
  if (problem.bends_each() > 0 && fitter.learn_variances({straight, straight / 2}) < evidence)
    fitter.learn_variances({straight, 0});
  ShrunkFit result = fitter.fit();

  Eigen::ArrayX2d own = Eigen::ArrayX2d::Ones(p, 2);
  for (int round = 0; round < sparse_rounds; ++round) {
    const auto [sizes, freedoms] = fitter.by_marker();
    for (Index j = 0; j < p && round == 0 && problem.bends_each() > 0; ++j) {
      // Noise alone would give the bends about this size. Half of it is enough, since they are already
      // shrunk.
      const double by_chance =
          freedoms(j, 1) * std::pow(1 - freedoms(j, 1) / static_cast<double>(problem.bends_each()), 2);
      result.is_bent.push_back(sizes(j, 1) > by_chance / 2 + 1e-12);
    }
    // Each marker's own variance is drawn towards half of the shared one.
    const Eigen::Array<double, 1, 2> prior = 0.3 * freedoms.colwise().mean() + 1e-300;
    Eigen::ArrayX2d next = ((sizes * own).rowwise() + prior / 2) / (freedoms.rowwise() + prior);
    for (Index j = 0; j < p; ++j) {
      if (kept[j]) next(j, 0) = std::max(next(j, 0), 1.0);
    }
    fitter.rescale(next / own);
    own = next;
  }
  result.coefficients += sparse_share * (fitter.fit().coefficients - result.coefficients);
  return result;
}

ShrunkFit shrunk_fit(const Design& design, const Execution& execution) {
  std::vector<bool> kept;
  for (const Design::Scaling& scaling : design.scalings()) kept.push_back(scaling.kept);
  return shrunk_fit({design.values(), design.cases(), likelihood_weights(design), design.markers()},
                    design.sds(), kept, execution);
}

}  // namespace rocsmith
