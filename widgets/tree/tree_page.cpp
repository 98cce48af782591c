#include "widgets/tree/tree_page.h"

#include "core/export/model_tables.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/actions.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/tree/tree_canvas.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace coppice {

TreePage::TreePage(QWidget *parent)
    : QStackedWidget(parent),
      m_canvas(new TreeCanvas),
      m_legend(new ClassLegend),
      m_tools(new QToolBar),
      m_search(makeSearchField("treeSearch", tr("Find an attribute or value"))),
      m_status(makeLabel(TextRole::Muted, {}, "treeStatus")),
      m_remark(makeLabel(TextRole::Muted, {}, "treeRemark")),
      m_foldMenu(new QMenu(tr("Fold"), this))
{
    setObjectName("treePage");

    m_search->setFixedWidth(190);
    m_remark->setContentsMargins(10, 3, 10, 3);
    m_status->setWordWrap(false);
    m_status->setIndent(6);
    m_status->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_tools->setIconSize({16, 16});
    m_tools->addWidget(m_search);
    m_tools->addWidget(m_status);
    createActions();
    connect(m_search, &QLineEdit::textChanged, this, &TreePage::search);
    connect(m_search, &QLineEdit::returnPressed, this, &TreePage::goToNextMatch);

    auto *content = new QWidget;
    stackTightly(content, {m_tools, m_remark, m_canvas, m_legend}, m_canvas);
    addWidget(makeHint(tr("Pick a tree learner such as J48, and press Learn to grow a tree from the data.")));
    addWidget(content);
    setFocusProxy(m_canvas);
    setScene({});
}

void TreePage::createActions()
{
    constexpr double zoomStep = 1.25;
    m_viewActions = {
        makeAction(m_canvas, {"zoomOut", tr("Zoom &Out"), QKeySequence::ZoomOut, "zoom-out"},
                   [this] { m_canvas->zoomBy(1 / zoomStep); }),
        makeAction(m_canvas, {"zoomIn", tr("Zoom &In"), QKeySequence::ZoomIn, "zoom-in"},
                   [this] { m_canvas->zoomBy(zoomStep); }),
        makeAction(m_canvas, {"fitTree", tr("&Fit the Tree"), tr("Ctrl+0"), "fit"}, &TreeCanvas::fit),
        makeAction(m_canvas, {"turnTree", tr("&Turn the Tree"), tr("Ctrl+T"), "turn"}, &TreeCanvas::turn),
    };
    m_viewActions[1]->setShortcuts({QKeySequence::ZoomIn, tr("Ctrl+=")});
    m_tools->addActions(m_viewActions);

    m_foldMenu->setObjectName("foldMenu");
    m_foldMenu->setIcon(themedIcon("fold"));
    m_foldMenu->addAction(makeAction(m_canvas,
                                     {"foldToHeaviest", tr("To the &Heaviest Nodes"), tr("Ctrl+Shift+H")},
                                     &TreeCanvas::foldToHeaviest));
    m_foldMenu->addAction(makeAction(m_canvas, {"unfoldAll", tr("Unfold &All"), tr("Ctrl+Shift+A")},
                                     [this] { foldToDepth(std::numeric_limits<std::size_t>::max()); }));
    m_foldMenu->addSeparator();
    for (const std::size_t depth : {1, 2, 3, 4, 5, 6, 8, 10, 15, 20}) {
        QAction *action = m_foldMenu->addAction(tr("To Depth %1").arg(depth), m_canvas,
                                                [this, depth] { foldToDepth(depth); });
        action->setObjectName(QString("foldToDepth%1").arg(depth));
        action->setData(static_cast<qulonglong>(depth));
    }
    addMenuButton(m_tools, m_foldMenu);
    m_viewActions.append(m_foldMenu->menuAction());
    m_canvas->addActions(m_viewActions);
    m_canvas->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void TreePage::foldToDepth(std::size_t wanted)
{
    const Tree &tree = m_canvas->scene()->tree();
    const std::size_t depth = TreeFolding::drawableDepth(tree, wanted);
    m_canvas->foldToDepth(depth);
    if (depth < std::min(wanted, tree.height()))
        m_status->setText(tr("Unfolded to depth %1, all that can be drawn at once").arg(depth));
}

void TreePage::showInstead(QWidget *page)
{
    if (indexOf(page) < 0)
        addWidget(page);
    setCurrentWidget(page);
    setFocusProxy(page);
}

void TreePage::setRemark(const QString &remark)
{
    m_remark->setText(remark);
    m_remark->setVisible(!remark.isEmpty());
}

void TreePage::addMenu(const QString &title, const QString &icon, const QList<QAction *> &actions)
{
    auto *menu = new QMenu(title, this);
    menu->setIcon(themedIcon(icon));
    menu->addActions(actions);
    addMenuButton(m_tools, menu);
    m_canvas->addActions(actions);
}

void TreePage::setScene(std::shared_ptr<const TreeScene> scene, std::optional<NodeId> selected)
{
    for (QAction *action : m_viewActions + m_foldMenu->actions()) {
        action->setEnabled(scene != nullptr);
        if (scene && action->data().isValid())
            action->setVisible(action->data().toULongLong() < scene->tree().height());
    }
    if (scene)
        m_legend->setClasses(scene->model().schema().classAttribute());
    setCurrentIndex(scene ? 1 : 0);
    setFocusProxy(m_canvas);
    const auto *alternating = scene ? scene->model().as<AlternatingTree>() : nullptr;
    setRemark(alternating ? toQt(describe(*alternating, scene->model().schema())) : QString());
    if (selected)
        m_canvas->showRevision(std::move(scene), *selected);
    else
        m_canvas->setScene(std::move(scene));
    search(m_search->text());
}

void TreePage::startSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void TreePage::search(const QString &text)
{
    const TreeScene *scene = m_canvas->scene().get();
    if (!scene)
        return;
    m_matches = scene->search(text.trimmed());
    m_nextMatch = 0;
    m_canvas->setMatches(m_matches);
    if (text.trimmed().isEmpty())
        m_status->setText(tr("%1, depth %2").arg(toQt(sizeText(scene->model()))).arg(scene->tree().height()));
    else
        m_status->setText(m_matches.empty() ? tr("No match")
                                            : tr("%1 found; Enter goes to each").arg(m_matches.size()));
}

void TreePage::goToNextMatch()
{
    if (m_matches.empty())
        return;
    m_canvas->goTo(m_matches[m_nextMatch]);
    m_status->setText(tr("%1 of %2").arg(m_nextMatch + 1).arg(m_matches.size()));
    m_nextMatch = (m_nextMatch + 1) % m_matches.size();
}

} // namespace coppice
