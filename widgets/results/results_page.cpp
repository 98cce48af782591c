#include "widgets/results/results_page.h"

#include "core/export/scores_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/results/confusion_model.h"
#include "widgets/results/curves_view.h"
#include "widgets/results/facts_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>
#include <QTabBar>
#include <QTableWidget>

namespace coppice {
namespace {

QFrame *makeFigureCard(const Figure &figure)
{
    auto *card = named(new QFrame, "figure", toQt(figure.name));
    card->setProperty("card", true);
    card->setToolTip(plainTip(toQt(figure.help)));
    card->setAccessibleDescription(toQt(figure.value));
    QLabel *value = makeLabel(TextRole::Plain, toQt(figure.value));
    value->setFont(scaledFont(value->font(), 1.7, QFont::DemiBold));
    auto *layout = new QVBoxLayout(card);
    layout->setContentsMargins(12, 6, 8, 6);
    layout->setSpacing(1);
    layout->addWidget(makeLabel(TextRole::Plain, toQt(figure.name)));
    layout->addWidget(value);
    layout->addWidget(makeLabel(TextRole::Muted, toQt(figure.detail)));
    layout->addStretch();
    return card;
}

/// Makes a table just as large as its cells, up to what the page can hold.
void fitToCells(QTableView *table)
{
    constexpr int tallest = 720;
    const int frame = 2 * table->frameWidth();
    const int scrollBar = table->style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int side = table->verticalHeader()->isHidden() ? 0 : table->verticalHeader()->sizeHint().width();
    const int width = side + table->horizontalHeader()->length() + frame;
    const int height =
        table->horizontalHeader()->sizeHint().height() + table->verticalHeader()->length() + frame;
    table->setMaximumWidth(std::min(width + (height > tallest ? scrollBar : 0), QWIDGETSIZE_MAX));
    table->setFixedHeight(std::min(height + (width > 600 ? scrollBar : 0), tallest));
}

} // namespace

ResultsPage::ResultsPage(QWidget *parent)
    : QStackedWidget(parent),
      m_hint(makeHint({})),
      m_title(makeLabel(TextRole::Title, {}, "resultsTitle")),
      m_method(makeLabel(TextRole::Muted, {}, "resultsMethod")),
      m_partChoice(named(new QTabBar, "resultsParts", tr("Parts of the results"))),
      m_parts(new QStackedWidget),
      m_figures(new QGridLayout),
      m_confusion(new ConfusionModel(this)),
      m_matrix(named(new QTableView, "confusionMatrix", tr("Confusion matrix"))),
      m_byClass(named(new QTableWidget, "figuresByClass", tr("Figures by class"))),
      m_classTables(createClassTables()),
      m_commandHeading(makeLabel(TextRole::Heading, tr("To repeat this run"))),
      m_command(named(new QLineEdit, "commandLine", tr("The command line that repeats this run"))),
      m_commandRemark(makeLabel(TextRole::Muted))
{
    setObjectName("resultsPage");
    m_command->setReadOnly(true);
    m_command->addAction(makeAction(this, {"copyShownCommand", tr("Copy"), {}, "copy"},
                                    [this] { QApplication::clipboard()->setText(m_command->text()); }),
                         QLineEdit::TrailingPosition);

    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(16, 12, 16, 16);

    layout->addLayout(m_figures);
    layout->addWidget(m_classTables);
    layout->addSpacing(8);
    layout->addWidget(m_commandHeading);
    layout->addWidget(m_command);
    layout->addWidget(m_commandRemark);
    layout->addStretch(1);

    m_parts->addWidget(makeScroller(content));

    for (const QString &part : {tr("Summary"), tr("Curves"), tr("Model")})
        m_partChoice->addTab(part);
    m_partChoice->setExpanding(false);
    m_partChoice->setDrawBase(false);
    connect(m_partChoice, &QTabBar::currentChanged, this, [this] {
        if (part() == Part::Summary)
            m_parts->setCurrentIndex(0);
        else
            m_parts->setCurrentWidget(part() == Part::Curves ? static_cast<QWidget *>(curves()) : facts());
        emit partChosen();
    });
    auto *top = new QWidget;
    auto *heading = new QGridLayout(top);
    heading->setContentsMargins(16, 10, 16, 0);
    heading->addWidget(m_title, 0, 0);
    heading->addWidget(m_method, 1, 0);
    heading->addWidget(m_partChoice, 0, 1, 2, 1, Qt::AlignTop);
    heading->setColumnStretch(0, 1);
    auto *page = new QWidget;
    stackTightly(page, {top, m_parts}, m_parts);
    addWidget(m_hint);
    addWidget(page);
}

ResultsPage::Part ResultsPage::part() const
{
    return static_cast<Part>(m_partChoice->currentIndex());
}

void ResultsPage::showPart(Part part)
{
    m_partChoice->setCurrentIndex(static_cast<int>(part));
}

CurvesView *ResultsPage::curves()
{
    if (!m_curves) {
        m_parts->addWidget(m_curves = new CurvesView);
        connect(m_curves, &CurvesView::requestChanged, this, &ResultsPage::curveNeeded);
        connect(m_curves, &CurvesView::tuningRequested, this, &ResultsPage::tuningRequested);
    }
    return m_curves;
}

FactsView *ResultsPage::facts()
{
    if (!m_facts) {
        m_parts->addWidget(m_facts = new FactsView);
        connect(m_facts, &FactsView::leafChosen, this, &ResultsPage::leafChosen);
    }
    return m_facts;
}

QWidget *ResultsPage::createClassTables()
{
    m_matrix->setModel(m_confusion);
    m_matrix->setSelectionMode(QAbstractItemView::SingleSelection);
    m_byClass->verticalHeader()->hide();
    m_byClass->setSelectionMode(QAbstractItemView::NoSelection);
    m_byClass->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_byClass->setShowGrid(false);
    m_byClass->setAlternatingRowColors(true);
    for (QTableView *table : {m_matrix, static_cast<QTableView *>(m_byClass)}) {
        table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
        table->horizontalHeader()->setHighlightSections(false);
        table->verticalHeader()->setHighlightSections(false);
        table->setTabKeyNavigation(false);
        table->setWordWrap(false);
    }
    m_matrix->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    const auto choose = [this](const QModelIndex &cell) { emit cellChosen(cell.row(), cell.column()); };
    connect(m_matrix, &QTableView::clicked, this, choose);
    connect(m_matrix, &QTableView::activated, this, choose);

    auto *tables = new QWidget;
    auto *layout = new QVBoxLayout(tables);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(makeLabel(TextRole::Heading, tr("Confusion matrix")));
    layout->addWidget(
        makeLabel(TextRole::Muted,
                  tr("Actual classes run down and predicted ones across. Click a cell to see its rows.")));
    layout->addWidget(m_matrix);
    layout->addSpacing(8);
    layout->addWidget(makeLabel(TextRole::Heading, tr("By class")));
    layout->addWidget(m_byClass);
    return tables;
}

void ResultsPage::showHint(const QString &hint)
{
    m_confusion->setEvaluation({});
    m_hint->setText(hint);
    setCurrentWidget(m_hint);
}

void ResultsPage::showResults(const ResultsHeading &heading, std::shared_ptr<const Evaluation> evaluation)
{
    m_title->setText(heading.title);
    m_method->setText(heading.method);
    m_command->setText(heading.commandLine);
    m_command->setCursorPosition(0);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_commandHeading, m_command, m_commandRemark})
        widget->setVisible(!heading.commandLine.isEmpty());
    m_commandRemark->setText(heading.commandRemark);
    if (evaluation.get() == m_confusion->evaluation())
        return;
    showFigures(*evaluation);
    const Evaluation &shown = *evaluation;
    m_confusion->setEvaluation(std::move(evaluation));
    showClasses(shown);
    setCurrentIndex(1);
}

void ResultsPage::showFigures(const Evaluation &evaluation)
{
    clearLayout(m_figures);
    std::vector<Figure> figures = headlineFigures(evaluation);
    if (const std::string interval = intervalText(evaluation); !interval.empty())
        figures.front().detail += "\n" + tr("95 % interval: %1").arg(toQt(interval)).toStdString();
    const int across = figures.size() == 4 ? 2 : 3;
    for (int place = 0; const Figure &figure : figures) {
        m_figures->addWidget(makeFigureCard(figure), place / across, place % across);
        m_figures->setColumnStretch(place++ % across, 1);
    }
    m_figures->setColumnStretch(2, across - 2);
}

void ResultsPage::showClasses(const Evaluation &evaluation)
{
    constexpr std::size_t mostClassesListed = 500;
    const Scores &scores = evaluation.scores;
    m_classTables->setVisible(scores.classCount() > 0);
    if (scores.classCount() == 0)
        return;
    int cellWidth = 0;
    for (LabelIndex label = 0; label < std::min(scores.classCount(), mostClassesListed); ++label) {
        const int nameWidth = fontMetrics().horizontalAdvance(
            m_confusion->headerData(static_cast<int>(label), Qt::Horizontal, Qt::DisplayRole).toString());
        cellWidth = std::max({cellWidth, std::min(nameWidth, scores.classCount() <= 7 ? 140 : 50),
                              fontMetrics().horizontalAdvance(countText(scores.actualWeight(label)))});
    }
    m_matrix->horizontalHeader()->setMinimumSectionSize(20);
    m_matrix->horizontalHeader()->setDefaultSectionSize(
        scores.classCount() <= 7 ? std::max(cellWidth + 20, 72) : cellWidth + 12);
    fitToCells(m_matrix);

    std::vector<TextRow> rows = figuresByClass(evaluation, mostClassesListed);
    m_byClass->setRowCount(static_cast<int>(rows.size()) - 1);
    m_byClass->setColumnCount(static_cast<int>(rows.front().size()));
    for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        for (int column = 0; column < m_byClass->columnCount(); ++column) {
            auto *item = new QTableWidgetItem(oneLine(rows[row][column]));
            item->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
            if (row == 0)
                m_byClass->setHorizontalHeaderItem(column, item);
            else
                m_byClass->setItem(row - 1, column, item);
        }
    }
    m_byClass->horizontalHeader()->setDefaultSectionSize(84);
    m_byClass->setColumnWidth(0, 200);
    fitToCells(m_byClass);
}

} // namespace coppice
