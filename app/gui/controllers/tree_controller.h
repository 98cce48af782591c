#pragma once

#include "app/gui/controllers/controller.h"

#include <QAction>
#include <QList>
#include <QString>

#include <memory>
#include <optional>

namespace coppice {

/// Shows the current model or one of its members, follows the selected node with the inspector, and puts test
/// rows or the stability of the splits on a tree.
class TreeController : public Controller {
    Q_OBJECT

public:
    explicit TreeController(const WindowParts &parts);

    QList<QAction *> overlayActions() const { return {m_trainingAction, m_testAction, m_stabilityAction}; }

private:
    void showCurrentRun();
    void showMember(std::size_t member);
    void inspect(NodeIndex node);
    void showTestRows();
    void showStability();
    void showOverlay(QAction *action, std::shared_ptr<const TreeScene> scene, const QString &remark);

    QAction *const m_trainingAction;
    QAction *const m_testAction;
    QAction *const m_stabilityAction;
    QAction *m_shownAction = nullptr;
    std::optional<Dataset> m_testRows; ///< While they are on show, as the filters leave them.
    int m_shownId = 0;
};

} // namespace coppice
