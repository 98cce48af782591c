#include "widgets/compare/experiment_view.h"

#include "core/export/comparison_text.h"
#include "widgets/common/labels.h"
#include "widgets/common/sheet.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QStringList>

#include <algorithm>
#include <set>

namespace coppice {

ExperimentView::ExperimentView(QWidget *parent)
    : QWidget(parent),
      m_tables(named(new QListWidget, "experimentTables", tr("Tables"))),
      m_learners(named(new QListWidget, "experimentLearners", tr("Learners"))),
      m_folds(named(new QSpinBox, "experimentFolds", tr("Folds"))),
      m_repeats(named(new QSpinBox, "experimentRepeats", tr("Repeats"))),
      m_run(makeButton("runExperiment", tr("Run"), [this] { emit runWanted(); })),
      m_save(makeButton("saveExperimentTable", tr("Save the Table…"), [this] { emit savingWanted(); })),
      m_results(new Sheet("experimentTable", tr("Wins, ties and losses"))),
      m_remark(makeLabel(TextRole::Muted, {}, "experimentRemark"))
{
    m_folds->setRange(2, 1000);
    m_repeats->setRange(1, 1000);
    m_run->setProperty("primary", true);
    const auto removing = [this](QListWidget *list, auto &entries) {
        return [this, list, &entries] {
            if (list->currentRow() >= 0)
                entries.erase(entries.begin() + list->currentRow());
            showPlan();
        };
    };
    const auto rowOf = [](std::initializer_list<QWidget *> widgets) {
        auto *row = new QHBoxLayout;
        for (QWidget *widget : widgets)
            widget ? row->addWidget(widget) : row->addStretch(1);
        return row;
    };
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(12, 4, 12, 8);
    layout->addWidget(makeLabel(TextRole::Heading, tr("Tables")), 0, 0);
    layout->addWidget(makeLabel(TextRole::Heading, tr("Learners; the first is the one to beat")), 0, 1);
    layout->addWidget(m_tables, 1, 0);
    layout->addWidget(m_learners, 1, 1);
    layout->addLayout(
        rowOf({makeButton("addOpenTable", tr("Add the Open Table"), [this] { emit openTableWanted(); }),
               makeButton("addTables", tr("Files…"), [this] { emit tablesWanted(); }),
               makeButton("addSamples", tr("Samples…"), [this] { emit samplesWanted(); }),
               makeButton("removeTable", tr("Remove"), removing(m_tables, m_experiment.tables)), nullptr}),
        2, 0);
    layout->addLayout(
        rowOf({makeButton("addLearner", tr("Add the Learner on the Left"), [this] { emit learnerWanted(); }),
               makeButton("putLearnerFirst", tr("Put First"),
                          [this] {
                              const auto first = m_experiment.learners.begin();
                              if (const int chosen = m_learners->currentRow(); chosen > 0)
                                  std::rotate(first, first + chosen, first + chosen + 1);
                              showPlan();
                          }),
               makeButton("removeLearner", tr("Remove"), removing(m_learners, m_experiment.learners)),
               nullptr}),
        2, 1);
    layout->addLayout(
        rowOf({new QLabel(tr("Folds")), m_folds, new QLabel(tr("Repeats")), m_repeats, m_run, nullptr,
               makeButton("openExperiment", tr("Open an Experiment…"), [this] { emit openingWanted(); }),
               m_save}),
        3, 0, 1, 2);
    layout->addWidget(m_results, 4, 0, 1, 2);
    layout->addWidget(m_remark, 5, 0, 1, 2);
    layout->setRowStretch(4, 1);
    for (QListWidget *list : {m_tables, m_learners}) {
        list->setMaximumHeight(7 * fontMetrics().height());
        list->setTextElideMode(Qt::ElideMiddle);
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    connect(m_folds, &QSpinBox::valueChanged, this,
            [this](int folds) { m_experiment.folds = static_cast<std::size_t>(folds); });
    connect(m_repeats, &QSpinBox::valueChanged, this,
            [this](int repeats) { m_experiment.repeats = static_cast<std::size_t>(repeats); });
    showPlan();
    showTable(nullptr);
}

QPushButton *ExperimentView::makeButton(const QString &objectName, const QString &text,
                                        const std::function<void()> &act)
{
    auto *button = named(new QPushButton(text), objectName, text);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

void ExperimentView::setExperiment(Experiment experiment)
{
    m_experiment = std::move(experiment);
    showPlan();
}

void ExperimentView::showPlan()
{
    m_tables->clear();
    for (const Experiment::Table &table : m_experiment.tables)
        m_tables->addItem(
            toQt(table.reference + (table.className.empty() ? "" : ", predicting " + table.className)));
    m_learners->clear();
    for (const LearnerSpec &spec : m_experiment.learners)
        m_learners->addItem(toQt(titleOf(spec)));
    m_folds->setValue(static_cast<int>(m_experiment.folds));
    m_repeats->setValue(static_cast<int>(m_experiment.repeats));
    m_run->setEnabled(m_experiment.runCount() > 0);
}

void ExperimentView::showTable(const ExperimentTable *table)
{
    constexpr std::size_t mostProblems = 4;
    m_save->setEnabled(table != nullptr);
    m_results->setLines(table ? table->lines : std::vector<TextRow>());
    if (!table) {
        m_remark->setText(tr("Run asks where to keep the experiment. Each finished run is stored beside it, "
                             "so that a stopped experiment goes on where it was."));
        return;
    }
    QStringList remarks{toQt(table->method)};
    for (const std::string &problem :
         std::span(table->problems).last(std::min(table->problems.size(), mostProblems)))
        remarks << toQt(problem);
    m_remark->setText(remarks.join('\n'));
    m_remark->setForegroundRole(table->problems.empty() ? QPalette::PlaceholderText : QPalette::WindowText);
    const std::size_t lines = table->lines.size() - 1;
    m_results->setMarkedLines(table->lines.front().size() > 3 ? std::set{lines - 3, lines - 2, lines - 1}
                                                              : std::set<std::size_t>());
}

} // namespace coppice
