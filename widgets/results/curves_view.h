#pragma once

#include "core/evaluation/curves.h"
#include "core/learners/option_grid.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;
class QSlider;

namespace coppice {

class ChartPlot;

/// The first four are those of CurveKind.
enum class ShownCurve : std::uint8_t {
    Roc,
    PrecisionRecall,
    Lift,
    Cost,
    Calibration,
    Predictions,
    Misses,
    Learning,
    Option
};

struct CurveRequest {
    ShownCurve curve = ShownCurve::Roc;
    LabelIndex label = 0;
    double missCost = 1;
    const Option *option = nullptr;

    bool relearns() const { return curve >= ShownCurve::Learning; }
};

struct CurveResult {
    Chart chart;
    std::vector<ThresholdPoint> thresholds; ///< Only for the first four.
};

/// One curve of a model's test at a time, with a threshold to slide along it.
class CurvesView : public QWidget {
    Q_OBJECT

public:
    explicit CurvesView(QWidget *parent = nullptr);

    /// Null for a model that no learner would make again. It keeps the user's choices where they still apply.
    void offer(const Evaluation &evaluation, const Learner *learner);
    /// Nothing if there is no curve to show.
    std::optional<CurveRequest> request() const;
    void showCurve(CurveResult result);

signals:
    void requestChanged();
    /// The option or the threshold in hand is to be chosen on inner folds.
    void tuningRequested();

private:
    void changeRequest();
    void showThreshold();

    std::vector<const Option *> m_options;
    bool m_canTune = false;
    CurveResult m_result;
    QComboBox *m_curve;
    QComboBox *m_class;
    QComboBox *m_option;
    ChartPlot *m_plot;
    QLabel *m_remark;
    QWidget *m_thresholdTools;
    QSlider *m_threshold;
    QDoubleSpinBox *m_missCost;
    QLabel *m_figures;
    QPushButton *m_tune;
};

} // namespace coppice
