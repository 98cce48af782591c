#include "app/gui/controllers/compare_controller.h"

#include "core/export/comparison_text.h"
#include "core/learners/registry.h"
#include "widgets/common/labels.h"
#include "widgets/common/ticking.h"
#include "widgets/compare/compare_page.h"
#include "widgets/compare/pair_view.h"
#include "widgets/learner/test_panel.h"

#include <QApplication>
#include <QStringList>

#include <array>

namespace coppice {
namespace {

/// Each learner's folds already use all the cores. A second keeps the table filling while a slow one runs.
constexpr std::array comparingLanes{"compare 1", "compare 2"};

} // namespace

CompareController::CompareController(const WindowParts &parts, QAction *experimentAction)
    : Controller(parts),
      tryAllAction(makeAction(this, {"tryAll", tr("Try &All Suitable Learners"), tr("Ctrl+Shift+T")},
                              &CompareController::tryAll)),
      compareAction(
          makeAction(this, {"compareModels", tr("Compare &My Models…")}, &CompareController::compareModels)),
      keepAction(makeAction(this, {"keepContender", tr("&Keep as a Model")}, &CompareController::keep))
{
    ComparePage *page = m_bench.comparePage;
    page->offerActions({tryAllAction, compareAction, experimentAction}, keepAction);
    keepAction->setToolTip(tr("Adds the selected learner's model to the Models list"));
    const auto enableActions = [this] {
        tryAllAction->setEnabled(m_workspace.isOpen());
        compareAction->setEnabled(m_workspace.runs().size() > 1);
    };
    enableActions();
    connect(&m_workspace, &Workspace::runsChanged, this, enableActions);
    connect(&m_workspace, &Workspace::tableChanged, this, &CompareController::showContenders);
    connect(&m_workspace, &Workspace::opened, this, [this] { begin({}); });
    connect(page, &ComparePage::contendersSelected, this, &CompareController::followSelection);
    connect(page, &ComparePage::disagreementsRequested, this, [this] {
        m_workspace.select({m_pair->data, m_pair->disagreeing, tr("on which the two models disagree")});
        m_bench.rowsDock->show();
    });
    followSelection();
}

void CompareController::tryAll()
{
    finishTyping();
    m_jobs.run(
        {"suitable", tr("Finding the learners that suit")},
        [table = m_workspace.table()](const Task &task) {
            std::vector<Contender> contenders;
            for (LearnerSpec &spec : suitableLearners(
                     fitFilters(table.filters, {table.data, allRows(table.data)}, task).table.data)) {
                spec.setFilters(table.filters);
                contenders.push_back({std::move(spec)});
            }
            if (contenders.empty())
                zeroR().requireSuitable(table.data);
            return contenders;
        },
        [this](std::vector<Contender> contenders) { begin(std::move(contenders)); });
}

void CompareController::compareModels()
{
    finishTyping();
    std::vector<Contender> offered;
    QStringList titles;
    for (const Run &run : m_workspace.runs()) {
        if (!run.model->predicts() || (run.model->isEdited() && !run.data.isSameVersion(m_workspace.data())))
            continue;
        titles << toQt(titleOf(*run.model, titleOf(run.spec)));
        offered.push_back({run.spec});
        if (run.model->isEdited())
            offered.back() = {run.spec, run.model, nullptr,
                              tr("made by hand, so no fold can test it").toStdString()};
    }
    const auto ticked =
        askForTicks(m_bench.window(), tr("Compare My Models"),
                    tr("Their learners are tested afresh, on the same folds of the table as it is now."),
                    titles, [](int) { return true; });
    std::vector<Contender> contenders;
    for (const int place : ticked.value_or(std::vector<int>()))
        contenders.push_back(offered[place]);
    if (!contenders.empty())
        begin(std::move(contenders));
}

void CompareController::begin(std::vector<Contender> contenders)
{
    stop();
    m_contenders = std::move(contenders);
    m_started = 0;
    m_table = m_workspace.table();
    m_plan = withFolds(m_bench.testPanel->plan(), m_table.data);
    showContenders();
    if (m_contenders.empty())
        return;
    m_errors.setNotices({});
    m_bench.tabs->setCurrentWidget(m_bench.comparePage);
    for (const char *lane : comparingLanes)
        startNext(lane);
}

void CompareController::stop()
{
    for (; m_started < m_contenders.size(); ++m_started)
        if (m_contenders[m_started].failure.empty())
            m_contenders[m_started].failure = tr("not run").toStdString();
    for (const char *lane : {comparingLanes[0], comparingLanes[1], "pair"})
        m_jobs.cancel(lane);
}

void CompareController::startNext(const QString &lane)
{
    while (m_started < m_contenders.size() && m_contenders[m_started].model)
        ++m_started;
    if (m_started == m_contenders.size())
        return;
    const std::size_t place = m_started++;
    const LearnerSpec &spec = m_contenders[place].spec;
    const auto fail = [this, place, lane](const std::exception_ptr &failure) {
        const QString message = messageOf(failure);
        m_contenders[place].failure = (message.isEmpty() ? tr("stopped") : message).toStdString();
        message.isEmpty() ? stop() : startNext(lane);
        showContenders();
    };
    const QString title =
        tr("%1, %2 of %3").arg(toQt(spec.learner().name())).arg(place + 1).arg(m_contenders.size());
    m_jobs.run(
        {lane, title, fail},
        [spec, data = m_table.data, plan = m_plan](const Task &task) {
            return contend(spec, data, plan, Task(task.stopToken(), [&](double done, const std::string &) {
                               task.report(done);
                           }));
        },
        [this, place, lane](Contender contender) {
            m_contenders[place] = std::move(contender);
            showContenders();
            startNext(lane);
        });
}

void CompareController::showContenders()
{
    QString method =
        tr("%1. Each is set against the best by the corrected resampled t-test, Holm-adjusted. The best of "
           "many looks a little better than it is. Select two to see them side by side.")
            .arg(toQt(describe(m_plan)));
    if (!m_table.data.isSameVersion(m_workspace.data()))
        method.prepend(tr("The data has changed since.") + " ");
    m_bench.comparePage->showContenders(m_contenders, m_table.data.schema(), method);
}

void CompareController::followSelection()
{
    std::vector<std::size_t> selected = m_bench.comparePage->selectedContenders();
    std::erase_if(selected, [this](std::size_t place) {
        return place >= m_contenders.size() || !m_contenders[place].model;
    });
    keepAction->setEnabled(selected.size() == 1 && m_contenders[selected.front()].evaluation);
    m_jobs.cancel("pair");
    if (selected.size() != 2) {
        m_bench.comparePage->showPair(nullptr);
        return;
    }
    m_jobs.run(
        {"pair", tr("Comparing the two")},
        [models = std::array{m_contenders[selected[0]].model, m_contenders[selected[1]].model},
         data = m_table.data, font = QApplication::font()](const Task &task) {
            return std::make_shared<const ModelPair>(models, data, font, task);
        },
        [this](std::shared_ptr<const ModelPair> pair) {
            m_pair = std::move(pair);
            m_bench.comparePage->showPair(m_pair.get());
        });
}

void CompareController::keep()
{
    // Refilling the table can drop its selection unannounced, and a selected learner may have failed.
    const std::vector<std::size_t> selected = m_bench.comparePage->selectedContenders();
    const auto place = std::ranges::find_if(selected, [this](std::size_t each) {
        return each < m_contenders.size() && m_contenders[each].evaluation != nullptr;
    });
    if (place == selected.end())
        return;
    const Contender &kept = m_contenders[*place];
    const Run run{.spec = kept.spec,
                  .plan = m_plan,
                  .data = m_table.data,
                  .origin = m_table.origin,
                  .model = kept.model,
                  .evaluation = kept.evaluation};
    m_jobs.run(
        {"keep", tr("Keeping the model")},
        [run, font = QApplication::font()](const Task &task) { return prepareToShow(run, font, task); },
        [this](ShownRun shown) { m_workspace.addRun(std::move(shown)); });
}

} // namespace coppice
