#pragma once

#include "core/data/selection.h"
#include "core/support/shared.h"

#include <optional>
#include <variant>
#include <vector>

namespace coppice {

/// The weight of each declared class among some rows. Copies share them.
class ClassCounts {
public:
    explicit ClassCounts(std::vector<double> weights);

    const std::vector<double> &weights() const { return m_figures->weights; }
    double total() const { return m_figures->total; }

    /// The first class with the largest weight; a later one must lead by more than the tolerance.
    LabelIndex majority(double tolerance = 0) const;
    double errors() const { return m_figures->errors; }
    double errorsOf(std::optional<LabelIndex> stated) const
    {
        return stated ? total() - weights()[*stated] : errors();
    }

    bool operator==(const ClassCounts &) const = default;

private:
    struct Figures {
        std::vector<double> weights;
        double total = 0;
        double errors = 0;

        explicit Figures(std::vector<double> ofClasses);
        bool operator==(const Figures &) const = default;
    };

    Shared<Figures> m_figures;
};

/// A numeric class's mean, and how far the rows lie from it.
struct Constant {
    double value = 0;
    double deviation = 0;

    bool operator==(const Constant &) const = default;
};

/// No rows came here, so the parent answers.
struct AskParent {
    bool operator==(const AskParent &) const = default;
};

/// Rows that come here are unclassified.
struct NoAnswer {
    bool operator==(const NoAnswer &) const = default;
};

using Predictor = std::variant<AskParent, NoAnswer, ClassCounts, Constant>;

/// How class counts become probabilities.
enum class Estimate : std::uint8_t { Frequencies, Laplace, MajorityOnly };

/// What it predicts: a class's index, a number, or missing for no answer.
double predictionOf(const Predictor &predictor);

/// Probabilities within this factor of each other are equal, so that the order of a sum never decides a
/// class.
inline constexpr double tieMargin = 1 + 1e-12;

/// The first most probable class of an answer, or missing if none has any probability.
double likeliestClass(std::span<const double> probabilities);

/// Adds `share` of its answer, which is a probability for each class or the one number.
/// A stated class that the counts do not bear out gets all of it.
void addAnswer(const Predictor &predictor, std::optional<LabelIndex> stated, Estimate estimate, double share,
               std::span<double> answer);

/// Adds each row's weight to its class. Here and below, every row must have a class.
void addClassWeights(const Dataset &data, RowSpan rows, std::span<double> weights);

/// That of the rows of both, of whose weight the second has this share. They are of one kind.
Predictor pooled(const Predictor &first, const Predictor &second, double secondsShare);

/// Class counts or a constant, as the class requires.
Predictor fitPredictor(const Dataset &data, RowSpan rows);

} // namespace coppice
