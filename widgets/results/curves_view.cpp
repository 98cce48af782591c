#include "widgets/results/curves_view.h"

#include "core/export/scores_text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/plots/chart_plot.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLocale>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSlider>
#include <QStringList>
#include <QVBoxLayout>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr int thresholdSteps = 1000;

} // namespace

CurvesView::CurvesView(QWidget *parent)
    : QWidget(parent),
      m_curve(named(new QComboBox, "curveChoice", tr("Curve"))),
      m_class(makeNarrowChoice("curveClass", tr("The class to find"), 12)),
      m_option(makeNarrowChoice("curveOption", tr("The option to vary"), 16)),
      m_plot(new ChartPlot("curvePlot", tr("The curve"))),
      m_remark(makeLabel(TextRole::Muted, {}, "curveRemark")),
      m_thresholdTools(new QWidget),
      m_threshold(named(new QSlider(Qt::Horizontal), "curveThreshold", tr("Threshold"))),
      m_missCost(named(new QDoubleSpinBox, "missCost", tr("The cost of a miss"))),
      m_figures(makeLabel(TextRole::Plain, {}, "thresholdFigures")),
      m_tune(named(new QPushButton, "tuneChoice", tr("Tune it on inner folds")))
{
    m_curve->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_threshold->setRange(0, thresholdSteps);
    m_threshold->setValue(thresholdSteps / 2);
    m_threshold->setSingleStep(10);
    m_threshold->setPageStep(100);
    m_missCost->setLocale(QLocale::c());
    m_missCost->setRange(0.01, 1000);
    m_missCost->setValue(1);
    m_missCost->setKeyboardTracking(false);
    m_missCost->setToolTip(
        tr("In false alarms. Changing it moves the threshold to where these rows cost least."));
    m_tune->setText(tr("Tune It Honestly"));
    m_tune->setToolTip(tr(
        "Learns a model that makes this choice on inner folds, and tests it on rows that had no say in it."));

    auto *choices = new QHBoxLayout;
    for (QWidget *widget : std::initializer_list<QWidget *>{m_curve, m_class, m_option})
        choices->addWidget(widget);
    choices->addStretch(1);
    choices->addWidget(m_tune);
    auto *tools = new QGridLayout(m_thresholdTools);
    tools->setContentsMargins({});
    tools->addWidget(new QLabel(tr("Threshold")), 0, 0);
    tools->addWidget(m_threshold, 0, 1);
    tools->addWidget(new QLabel(tr("A miss costs")), 0, 2);
    tools->addWidget(m_missCost, 0, 3);
    tools->addWidget(m_figures, 1, 0, 1, 4);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 8, 16, 8);
    layout->addLayout(choices);
    layout->addWidget(m_plot, 1);
    layout->addWidget(m_thresholdTools);
    layout->addWidget(m_remark);

    for (QComboBox *list : {m_curve, m_class, m_option})
        connect(list, &QComboBox::currentIndexChanged, this, &CurvesView::changeRequest);
    connect(m_threshold, &QSlider::valueChanged, this, &CurvesView::showThreshold);
    connect(m_tune, &QPushButton::clicked, this, &CurvesView::tuningRequested);
    connect(m_missCost, &QDoubleSpinBox::valueChanged, this, [this](double cost) {
        if (!m_result.thresholds.empty())
            m_threshold->setValue(
                qRound(thresholdSteps * cheapestPoint(m_result.thresholds, cost).threshold));
        emit requestChanged();
    });
}

void CurvesView::offer(const Evaluation &evaluation, const Learner *learner)
{
    constexpr std::size_t mostClassesOffered = 500;
    const std::array names{tr("ROC"),
                           tr("Precision and recall"),
                           tr("Lift"),
                           tr("Cost by threshold"),
                           tr("Calibration"),
                           tr("Predicted against actual"),
                           tr("Residuals"),
                           tr("Learning curve"),
                           tr("Against an option")};
    m_options = learner ? tunableOptions(*learner) : std::vector<const Option *>();
    m_canTune = learner != nullptr;
    const std::size_t classCount = evaluation.scores.classCount();
    const QSignalBlocker quiet(m_curve);
    // A curve that takes long is not begun for each new model unasked.
    const std::optional<CurveRequest> before = request();
    const int chosen = before && !before->relearns() ? m_curve->currentData().toInt() : -1;
    m_curve->clear();
    const auto offerFrom = [&](ShownCurve first, ShownCurve last, bool applies) {
        for (auto curve = static_cast<int>(first); applies && curve <= static_cast<int>(last); ++curve)
            m_curve->addItem(names.at(curve), curve);
    };
    offerFrom(ShownCurve::Roc, ShownCurve::Calibration, classCount > 1 && !evaluation.probabilities.empty());
    offerFrom(ShownCurve::Predictions, ShownCurve::Misses, classCount == 0);
    offerFrom(ShownCurve::Learning, m_options.empty() ? ShownCurve::Learning : ShownCurve::Option, m_canTune);
    m_curve->setCurrentIndex(std::max(m_curve->findData(chosen), 0));

    QStringList classes;
    for (LabelIndex label = 0; label < std::min(classCount, mostClassesOffered); ++label)
        classes << oneLine(evaluation.tested.schema().classAttribute().label(label));
    const bool isNew = !classes.contains(m_class->currentText());
    refill(m_class, classes);
    if (const QSignalBlocker alsoQuiet(m_class); isNew && classCount == 2)
        m_class->setCurrentIndex(evaluation.scores.actualWeight(1) < evaluation.scores.actualWeight(0) ? 1
                                                                                                       : 0);
    QStringList options;
    for (const Option *option : m_options)
        options << toQt(option->label);
    refill(m_option, options);
    changeRequest();
}

std::optional<CurveRequest> CurvesView::request() const
{
    if (m_curve->currentIndex() < 0)
        return std::nullopt;
    const auto option = static_cast<std::size_t>(m_option->currentIndex());
    return CurveRequest{static_cast<ShownCurve>(m_curve->currentData().toInt()),
                        static_cast<LabelIndex>(std::max(m_class->currentIndex(), 0)), m_missCost->value(),
                        option < m_options.size() ? m_options[option] : nullptr};
}

void CurvesView::changeRequest()
{
    const ShownCurve curve = request().value_or(CurveRequest{ShownCurve::Misses}).curve;
    m_class->setVisible(curve <= ShownCurve::Calibration);
    m_option->setVisible(curve == ShownCurve::Option);
    m_thresholdTools->setVisible(curve <= ShownCurve::Cost);
    m_tune->setVisible(m_canTune && (curve <= ShownCurve::Cost || curve == ShownCurve::Option));
    showCurve(
        {{.remark = (request() ? tr("Working it out…") : tr("The probabilities of this test were not kept."))
                        .toStdString()}});
    emit requestChanged();
}

void CurvesView::showCurve(CurveResult result)
{
    m_result = std::move(result);
    m_remark->setText(toQt(m_result.chart.remark));
    showThreshold();
}

void CurvesView::showThreshold()
{
    const std::span<const ThresholdPoint> curve = m_result.thresholds;
    const std::optional<CurveRequest> asked = request();
    Chart chart = m_result.chart;
    m_figures->setText(" \n ");
    if (!curve.empty() && asked) {

        const double threshold = m_threshold->value() / static_cast<double>(thresholdSteps);
        const ThresholdPoint &point = *std::prev(
            std::partition_point(curve.begin() + 1, curve.end(), [threshold](const ThresholdPoint &each) {
                return each.lowestScore >= threshold;
            }));
        const ThresholdPoint &all = curve.back();
        if (const Chart::Point place =
                placeOn(static_cast<CurveKind>(asked->curve), curve, point, asked->missCost);
            !isMissing(place.x + place.y))
            chart.series.push_back({.style = Chart::Series::Style::Mark, .points = {place}});
        m_figures->setText(
            tr("From %1 up, it finds %2 of the %3, with %4 false alarms: a cost of %5 a row.\nA threshold "
               "that is picked on these rows looks better on them than it will do on new ones.")
                .arg(threshold)
                .arg(countText(point.positives), countText(all.positives), countText(point.negatives),
                     toQt(fixedText(costAt(curve, point, asked->missCost) / (all.positives + all.negatives),
                                    3))));
    }
    m_plot->setChart(std::move(chart));
}

} // namespace coppice
