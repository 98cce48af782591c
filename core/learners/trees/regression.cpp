#include "core/learners/trees/regression.h"

#include "core/learners/trees/feature_table.h"
#include "core/model/body.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

/// A regression on standardised features, from which they can be dropped one at a time.
class Elimination {
public:
    Elimination(const FeatureTable &features, const FeatureTable &target, RowSpan rows, const Task &task)
    {
        const auto count = static_cast<Eigen::Index>(features.featureCount());
        const auto length = static_cast<Eigen::Index>(rows.size());
        const Eigen::Map<const Eigen::MatrixXd> x(features.cells().data(), length, count);
        const Eigen::Map<const Eigen::VectorXd> y(target.cells().data(), length);
        Eigen::VectorXd shares(length);
        std::ranges::transform(rows, shares.begin(), [total = totalWeight(rows)](const WeightedRow &row) {
            return row.weight / total;
        });

        // Plain dot products, since Eigen blocks a matrix product by the size of the processor's caches.
        Eigen::MatrixXd correlations(count, count);
        Eigen::VectorXd withTarget(count);
        Eigen::VectorXd weighted(length);
        for (Eigen::Index column = 0; column < count; ++column) {
            task.checkpoint();
            weighted = x.col(column).cwiseProduct(shares);
            withTarget[column] = weighted.dot(y);
            correlations(column, column) = 1 + ridge;
            for (Eigen::Index row = column + 1; row < count; ++row)
                correlations(row, column) = weighted.dot(x.col(row));
        }
        const Eigen::LDLT<Eigen::Ref<Eigen::MatrixXd>> factors(correlations);
        m_coefficients = factors.solve(withTarget);
        m_inverse.resize(count, count);
        for (Eigen::Index column = 0; column < count; ++column)
            m_inverse.col(column) = factors.solve(Eigen::VectorXd::Unit(count, column));
        m_unexplained =
            std::max(1 - m_coefficients.dot(withTarget) - ridge * m_coefficients.squaredNorm(), 0.0);
        m_kept.resize(features.featureCount());
        std::iota(m_kept.begin(), m_kept.end(), 0);
    }

    std::span<const double> coefficients() const
    {
        return {m_coefficients.data(), static_cast<std::size_t>(m_coefficients.size())};
    }
    /// As a share of the class's variance.
    double unexplained() const { return m_unexplained; }

    /// Features that mostly cancel each other out have huge coefficients.
    void dropCollinear()
    {
        constexpr double largestSound = 1.5;
        while (!m_kept.empty()) {
            const Eigen::Index largest =
                std::ranges::max(m_kept, {}, [this](Eigen::Index each) { return sizeOf(each); });
            if (std::abs(m_coefficients[largest]) <= largestSound)
                return;
            drop(largest);
        }
    }

    void dropWeak(double rows)
    {
        constexpr double exact = 1e-7;
        const double errorPerRow =
            m_unexplained / std::max(rows - static_cast<double>(m_kept.size()) - 1, weightTolerance);
        const double affordable = m_unexplained < exact ? exact : 2 * errorPerRow;
        while (!m_kept.empty()) {
            const Eigen::Index smallest =
                std::ranges::min(m_kept, {}, [this](Eigen::Index each) { return sizeOf(each); });
            if (lossWithout(smallest) >= affordable)
                return;
            drop(smallest);
        }
    }

private:
    static constexpr double ridge = 1e-8;

    /// Rounded, so that of two features which say the same the first is taken, whatever the noise.
    float sizeOf(Eigen::Index feature) const
    {
        return std::round(static_cast<float>(std::abs(m_coefficients[feature])) * 1e5F);
    }

    double lossWithout(Eigen::Index feature) const
    {
        return m_coefficients[feature] * m_coefficients[feature] / m_inverse(feature, feature);
    }

    void drop(Eigen::Index feature)
    {
        m_unexplained += lossWithout(feature);
        std::erase(m_kept, feature);
        for (const Eigen::Index other : m_kept) {
            const double share = m_inverse(other, feature) / m_inverse(feature, feature);
            m_coefficients[other] -= share * m_coefficients[feature];
            m_inverse.col(other) -= share * m_inverse.col(feature);
        }
        m_coefficients[feature] = 0;
    }

    Eigen::MatrixXd m_inverse;
    Eigen::VectorXd m_coefficients;
    double m_unexplained = 1;
    std::vector<Eigen::Index> m_kept;
};

} // namespace

Regression regress(const Dataset &data, RowSpan rows, const Constant &spread,
                   std::span<const Feature> features, const Task &task)
{
    const FeatureTable table(data, rows, features, task);
    const FeatureTable target(data, rows, std::array{Feature{data.schema().classColumn}});
    if (table.featureCount() > 0 && target.featureCount() > 0) {
        Elimination fit(table, target, rows, task);
        fit.dropCollinear();
        fit.dropWeak(totalWeight(rows));
        const long double deviation = target.deviationOf(0);
        LinearSum sum = table.inOwnUnits(target.meanOf(0) / deviation, fit.coefficients(), deviation);
        if (sum.isFinite() && fit.unexplained() <= 1)
            return {std::move(sum), spread.deviation * std::sqrt(fit.unexplained())};
    }
    return {{spread.value}, spread.deviation};
}

} // namespace coppice
