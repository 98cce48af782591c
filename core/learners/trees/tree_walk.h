#pragma once

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <concepts>
#include <memory>
#include <span>
#include <vector>

namespace coppice {

/// Work on one node. `open` is called on the way down and returns the work for the children. `close` is
/// called when they are all closed, and returns true to have the node opened again.
template <class Visit>
concept NodeVisit = requires(Visit visit, std::span<Visit> children) {
    { visit.open() } -> std::same_as<std::vector<Visit>>;
    { visit.close(children) } -> std::same_as<bool>;
    { visit.rowCount() } -> std::same_as<std::size_t>;
};

/// Walks a tree depth first without recursing, and hands large subtrees to other threads. Each `close` sees
/// its children in order, so the result does not depend on which thread did what.
template <NodeVisit Visit>
class TreeWalk {
public:
    /// Subtrees with fewer rows than `rowsWorthSharing` stay on the thread that found them.
    static void run(Visit &root, std::size_t rowsWorthSharing)
    {
        Frame frame{.visit = &root};
        TreeWalk walk(rowsWorthSharing);
        if (root.rowCount() < rowsWorthSharing) {
            walk.descend(&frame);
            return;
        }
        // Isolated as forEachInParallel is, and for the same reasons.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::this_task_arena::isolate([&] {
            tbb::task_group group(context);
            walk.m_group = &group;
            group.run_and_wait([&] { walk.descend(&frame); });
        });
    }

private:
    struct Frame {
        Visit *visit = nullptr;
        Frame *parent = nullptr;
        std::vector<Visit> childVisits;
        std::vector<Frame> children;
        std::size_t stillOpen = 0;

        // A cancelled walk leaves a chain of frames as deep as the tree, which must not unwind by recursion.
        ~Frame()
        {
            std::vector<std::vector<Frame>> rest;
            for (std::vector<Frame> level = std::move(children); !level.empty();) {
                for (Frame &frame : level)
                    if (!frame.children.empty())
                        rest.push_back(std::move(frame.children));
                level.clear();
                if (!rest.empty()) {
                    level = std::move(rest.back());
                    rest.pop_back();
                }
            }
        }
    };

    explicit TreeWalk(std::size_t rowsWorthSharing) : m_rowsWorthSharing(rowsWorthSharing) {}

    void descend(Frame *start)
    {
        for (std::vector<Frame *> stack{start}; !stack.empty();) {
            Frame *frame = stack.back();
            stack.pop_back();
            frame->childVisits = frame->visit->open();
            if (!frame->childVisits.empty())
                schedule(*frame, stack);
            else if (Frame *again = ascend(frame))
                stack.push_back(again);
        }
    }

    void schedule(Frame &frame, std::vector<Frame *> &stack)
    {
        frame.children = std::vector<Frame>(frame.childVisits.size());
        frame.stillOpen = frame.children.size();
        for (std::size_t i = frame.children.size(); i-- > 0;) {
            Frame *child = &frame.children[i];
            child->visit = &frame.childVisits[i];
            child->parent = &frame;
            // The first child always stays here, so no other thread can close the frame during this loop.
            if (m_group && i > 0 && child->visit->rowCount() >= m_rowsWorthSharing)
                m_group->run([this, child] { descend(child); });
            else
                stack.push_back(child);
        }
    }

    /// Closes the frame and each ancestor that was waiting only for it. Returns one that asks to be reopened.
    static Frame *ascend(Frame *frame)
    {
        for (;;) {
            const bool again = frame->visit->close(frame->childVisits);
            frame->children.clear();
            frame->childVisits.clear();
            if (again)
                return frame;
            frame = frame->parent;
            if (!frame || std::atomic_ref(frame->stillOpen).fetch_sub(1) > 1)
                return nullptr;
        }
    }

    std::size_t m_rowsWorthSharing;
    tbb::task_group *m_group = nullptr;
};

} // namespace coppice
