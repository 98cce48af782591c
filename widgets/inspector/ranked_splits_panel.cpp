#include "widgets/inspector/ranked_splits_panel.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/ranked_splits_model.h"
#include "widgets/inspector/working_html.h"
#include "widgets/plots/cut_plot.h"

#include <QBoxLayout>
#include <QColor>
#include <QComboBox>
#include <QEvent>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QLabel>
#include <QModelIndex>
#include <QPainter>
#include <QPalette>
#include <QRectF>
#include <QSignalBlocker>
#include <QSize>
#include <QString>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTreeView>
#include <QVBoxLayout>
#include <QVariant>

#include <algorithm>
#include <memory>
#include <optional>

namespace coppice {
namespace {

constexpr int scoreBarWidth = 52;

/// Draws a bar beside each score, and a selection quiet enough to leave it legible.
class ScoreDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QColor base = option.palette.color(QPalette::Base);
        const QColor accent = option.palette.color(QPalette::Highlight);
        painter->fillRect(option.rect,
                          option.state.testFlag(QStyle::State_Selected) ? mixed(base, accent, 0.16) : base);
        QStyleOptionViewItem text = option;
        text.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
        if (index.column() == RankedSplitsModel::ScoreColumn) {
            text.rect.setRight(option.rect.right() - scoreBarWidth - 6);
            const double share = index.data(RankedSplitsModel::shareRole).toDouble();
            const bool isRuledOut = index.data(Qt::ForegroundRole).isValid();
            painter->fillRect(
                QRectF(text.rect.right() + 3, option.rect.center().y() - 3, scoreBarWidth * share, 8),
                isRuledOut ? lineColour(option.palette) : accent);
        }
        QStyledItemDelegate::paint(painter, text, index);
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 6};
    }
};

} // namespace

RankedSplitsPanel::RankedSplitsPanel(int mostRows, QWidget *parent)
    : QWidget(parent),
      m_measures(named(new QComboBox, "rankingMeasure", tr("Measure to rank splits by"))),
      m_list(named(new QTreeView, "rankedSplits", tr("Splits, best first"))),
      m_model(new RankedSplitsModel(this)),
      m_working(makeLabel(TextRole::Plain, {}, "splitWorking")),
      m_mostRows(mostRows)
{
    m_list->setModel(m_model);
    m_list->setItemDelegate(new ScoreDelegate(this));
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(RankedSplitsModel::TestColumn, QHeaderView::Stretch);

    m_working->setTextFormat(Qt::RichText);
    m_working->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_working->setAlignment(Qt::AlignTop);
    m_measures->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    QLabel *heading = makeLabel(TextRole::Heading, tr("Splits, best first"));
    heading->setWordWrap(false);
    heading->setMinimumWidth(0);
    auto *header = new QHBoxLayout;
    header->addWidget(heading);
    header->addWidget(m_measures, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(header);
    layout->addWidget(m_list);
    layout->addWidget(m_working, 1);

    connect(m_measures, &QComboBox::currentIndexChanged, this, &RankedSplitsPanel::measureChanged);
    connect(m_list, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        emit columnClicked(m_model->ranking().splits[index.row()].candidate.column);
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &RankedSplitsPanel::showWorking);
}

void RankedSplitsPanel::offerMeasures(const Schema &schema, const QString &ownChoice)
{
    const QSignalBlocker blocker(m_measures);
    const QVariant before = m_measures->currentData();
    m_measures->clear();
    if (!ownChoice.isEmpty())
        m_measures->addItem(ownChoice);
    for (const Measure measure : measuresFor(schema.hasNominalClass()))
        m_measures->addItem(sentenceCase(toQt(nameOf(measure))), static_cast<int>(measure));
    m_measures->setCurrentIndex(ownChoice.isEmpty() ? std::max(m_measures->findData(before), 0) : 0);
}

std::optional<Measure> RankedSplitsPanel::measure() const
{
    const QVariant chosen = m_measures->currentData();
    return chosen.isValid() ? std::optional(static_cast<Measure>(chosen.toInt())) : std::nullopt;
}

void RankedSplitsPanel::setRanking(std::shared_ptr<const SplitRanking> ranking, const Schema &schema)
{

    m_model->setRanking(std::move(ranking), schema);
    fitList();
    m_list->setCurrentIndex(m_model->index(0, 0));
    showWorking();
}

void RankedSplitsPanel::addEditor(QWidget *editor)
{
    qobject_cast<QBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_working), editor);
    m_list->setDragEnabled(true);
    connect(m_list, &QTreeView::activated, this, &RankedSplitsPanel::activated);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &RankedSplitsPanel::currentChanged);
}

const RankedSplit *RankedSplitsPanel::current() const
{
    return m_list->currentIndex().isValid() ? &m_model->ranking().splits[m_list->currentIndex().row()]
                                            : nullptr;
}

void RankedSplitsPanel::pickColumn(ColumnIndex column)
{
    for (int row = 0; row < m_model->rowCount(); ++row)
        if (m_model->ranking().splits[row].candidate.column == column)
            m_list->setCurrentIndex(m_model->index(row, 0));
}

void RankedSplitsPanel::fitList()
{
    m_list->header()->resizeSection(RankedSplitsModel::ScoreColumn,
                                    fontMetrics().horizontalAdvance("00.000") + scoreBarWidth + 16);
    m_list->setFixedHeight(std::clamp(m_model->rowCount(), 1, m_mostRows) * (fontMetrics().height() + 6) +
                           2 * m_list->frameWidth());
}

void RankedSplitsPanel::showWorking()
{
    const RankedSplit *ranked = current();
    const bool hasCurve = ranked != nullptr && !ranked->curve.points.empty() && !m_list->dragEnabled();
    if (hasCurve && !m_cuts) {
        m_cuts = new CutPlot;
        qobject_cast<QBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_working), m_cuts);
    }
    if (m_cuts)
        m_cuts->setVisible(hasCurve);
    if (hasCurve)
        m_cuts->showCurve(ranked->curve, m_model->schema()[ranked->candidate.column]);
    m_working->setText(ranked ? workingHtml(*ranked, m_model->ranking(), m_model->schema(), palette())
                              : QString());
}

void RankedSplitsPanel::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        showWorking();
    if (event->type() == QEvent::FontChange)
        fitList();
    QWidget::changeEvent(event);
}

} // namespace coppice
