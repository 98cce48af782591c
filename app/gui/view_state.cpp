#include "app/gui/view_state.h"

#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/learner/test_panel.h"
#include "widgets/plots/scatter_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTabWidget>

namespace coppice {

std::string viewStateOf(const Workbench &bench, const Workspace &workspace)
{
    const Scatter &scatter = bench.scatterPage->scatter();
    const QModelIndex cell = bench.dataPage->grid->currentIndex();
    const QJsonObject state{{"page", bench.tabs->currentWidget()->objectName()},
                            {"run", workspace.currentRun() ? workspace.currentRun()->id : 0},
                            {"learner", toQt(bench.learnerPanel->spec().settings().text())},
                            {"test", bench.testPanel->state()},
                            {"tree", bench.treePage->canvas()->state()},
                            {"row", cell.row()},
                            {"column", cell.column()},
                            {"across", static_cast<int>(scatter.x)},
                            {"up", static_cast<int>(scatter.y)},
                            {"jitter", scatter.jitter}};
    return QJsonDocument(state).toJson(QJsonDocument::Compact).toStdString();
}

void restoreViewState(const std::string &state, Workbench &bench, Workspace &workspace)
{
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(state)).object();
    if (json.isEmpty())
        return;
    try {
        bench.learnerPanel->setSpec(LearnerSpec::parse(json["learner"].toString().toStdString()));
    } catch (const UsageError &) {
        bench.learnerPanel->pickSuitable();
    }
    bench.testPanel->restore(json["test"].toObject());
    if (std::ranges::count(workspace.runs(), json["run"].toInt(), &Run::id) > 0)
        workspace.setCurrentRun(json["run"].toInt());
    bench.treePage->canvas()->restore(json["tree"].toObject());
    bench.dataPage->grid->goTo(json["row"].toInt(), json["column"].toInt());
    bench.scatterPage->setAxes(json["across"].toInt(), json["up"].toInt(), json["jitter"].toDouble());
    for (int tab = 0; tab < bench.tabs->count(); ++tab)
        if (bench.tabs->widget(tab)->objectName() == json["page"].toString())
            bench.tabs->setCurrentIndex(tab);
}

} // namespace coppice
