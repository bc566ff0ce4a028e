#include "page_pool.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <algorithm>
#include <utility>

namespace takt::detail {
namespace {

#if TAKT_CHECKED
constexpr bool checks_kept_hashes = true;
#else
constexpr bool checks_kept_hashes = false;
#endif

page_node& node_at(const page_link& link) noexcept { return page_node::of(link.contents()); }

/// So that the node which an edit replaces can be listed without failing.
void make_room_in(page_node& root) {
    if (root.replaced.size() == root.replaced.capacity()) root.replaced.reserve(2 * root.replaced.size() + 16);
}

/// Opens a branch or root that nobody else has.
void open_in_place(page_link& link) noexcept {
    page_node& node = node_at(link);
    node.has_hash = false;
    if (node.level != node_level::page)
        for (page_link& child : node.links()) child.store(child.contents(), false);
    link.store(node.contents(), true);
}

// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) noexcept {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EBU;
    return bits ^ bits >> 31;
}

std::uint64_t kept_hash(page_node& node, paged_store::page_hash hash_page) {
    if (node.has_hash && !checks_kept_hashes) return node.hash;
    std::uint64_t hash = node.level == node_level::page ? hash_page(node.contents(), node.count) : 0;
    for (std::size_t i = 0; node.level != node_level::page && i != node.count; ++i)
        hash += scrambled(kept_hash(node_at(node.links()[i]), hash_page) + (i + 1) * 0x9E37'79B9'7F4A'7C15U);
    require(!node.has_hash || node.hash == hash,
            "an element of a paged_vector was written after a hash, through an older reference: call edit again");
    node.has_hash = true;
    return node.hash = hash;
}

} // namespace

paged_store::paged_store(const paged_store& other) noexcept : size_(other.size_), pool_(other.pool_) {
    if (pool_ == nullptr) return;
    const std::lock_guard lock(pool_->mutex);
    other.close();
    ++pool_->users;
    ++node_at(other.root_).references;
    root_.store(other.root_.contents(), false);
}

paged_store::~paged_store() {
    if (pool_ == nullptr) return;
    std::unique_lock lock(pool_->mutex);
    if (root_.contents() != nullptr) pool_->release(node_at(root_));
    if (--pool_->users != 0) return;
    lock.unlock();
    delete pool_;
}

void paged_store::swap(paged_store& other) noexcept {
    const std::uintptr_t theirs = other.root_.load();
    other.root_.store(root_.contents(), root_.is_open());
    root_.store(page_link::contents_of(theirs), (theirs & 1U) != 0);
    std::swap(size_, other.size_);
    std::swap(pool_, other.pool_);
}

void paged_store::close() const noexcept {
    if (!root_.is_open()) return;
    root_.store(root_.contents(), false);
    pool_->release_replaced(node_at(root_));
}

// With the lock held. The branch may be the one after the last, which is then added.
page_link& paged_store::open_branch_of(std::size_t page) {
    const std::size_t place = page / branch_size;
    page_node& old_root = node_at(root_);
    if (old_root.references != 1 || place == old_root.capacity) {
        page_node& copy = pool_->copy_links(old_root, place == old_root.capacity ? 2 * place : old_root.capacity);
        scope_guard undo([&] { pool_->release(copy); });
        make_room_in(copy);
        undo.dismiss();
        copy.replaced.push_back(&old_root);
        root_.store(copy.contents(), true);
    } else if (!root_.is_open()) {
        open_in_place(root_);
    }

    page_node& root = node_at(root_);
    if (place == root.count) {
        void* const added = pool_->make(node_level::branch).contents();
        ++root.count;
        root.links()[place].store(added, true);
    }
    page_link& link = root.links()[place];
    if (page_node& old = node_at(link); old.references != 1) {
        make_room_in(root);
        link.store(pool_->copy_links(old, 0).contents(), true);
        root.replaced.push_back(&old);
    } else if (!link.is_open()) {
        open_in_place(link);
    }
    return link;
}

void* paged_store::open_page(std::size_t number) {
    std::unique_lock lock(pool_->mutex);
    page_link& link = open_branch_of(number).links()[number % branch_size];
    page_node& old = node_at(link);
    if (old.references == 1) {
        open_in_place(link);
        return old.contents();
    }
    // Threads copy their pages side by side. Where two copy one page, the first to finish wins.
    page_node& copy = pool_->make(node_level::page);
    ++old.references;
    const scope_guard finish([&] {
        if (!lock) lock.lock();
        pool_->release(old);
        pool_->release(copy);
    });
    lock.unlock();
    pool_->append(copy, old.count, old.contents(), pool_->element.size);
    lock.lock();
    if (!link.is_open()) {
        make_room_in(node_at(root_));
        node_at(root_).replaced.push_back(&old);
        ++copy.references;
        link.store(copy.contents(), true);
    }
    return link.contents();
}

void paged_store::add_elements(std::size_t count, const void* value) {
    while (count != 0) {
        const std::size_t number = size_ / page_size;
        page_node& branch = node_at(open_branch_of(number));
        if (number % branch_size == branch.count) {
            void* const added = pool_->make(node_level::page).contents();
            ++branch.count;
            branch.links().back().store(added, true);
        }
        page_node& page = page_node::of(open_page(number));
        const std::size_t more = std::min(count, page_size - page.count);
        pool_->append(page, more, value, 0);
        size_ += more;
        count -= more;
    }
}

// Down to `count`, from however many the nodes hold. Those that keep a part of their contents are open.
void paged_store::remove_elements(std::size_t count) noexcept {
    size_ = count;
    const auto keep = [&](page_node& node, std::size_t links) {
        for (; node.count > links; --node.count) pool_->release(node_at(node.links().back()));
    };
    page_node& root = node_at(root_);
    keep(root, (page_count() + branch_size - 1) / branch_size);
    if (count == 0) return;
    page_node& branch = node_at(root.links().back());
    keep(branch, page_count() - (root.count - 1) * branch_size);
    page_node& page = node_at(branch.links().back());
    if (page.count != length_of(page_count() - 1)) pool_->truncate(page, length_of(page_count() - 1));
}

void paged_store::resize(const type_info& element, std::size_t count, const void* value) {
    if (count == size_) return;
    if (count == 0) return void(*this = paged_store());
    require(count <= static_cast<std::size_t>(PTRDIFF_MAX) / element.size,
            "a paged_vector cannot be that large: is the count negative?");
    if (pool_ == nullptr) {
        paged_store fresh;
        fresh.pool_ = new page_pool(element);
        fresh.root_.store(fresh.pool_->make(node_level::root, count / page_size / branch_size + 1).contents(), true);
        fresh.add_elements(count, value);
        return swap(fresh);
    }
    const std::lock_guard lock(pool_->mutex);
    if (count < size_) {
        count % page_size != 0 ? void(open_page(count / page_size)) : void(open_branch_of(count / page_size - 1));
        return remove_elements(count);
    }
    open_branch_of(page_count() - 1);
    scope_guard undo([&, before = size_] { remove_elements(before); });
    add_elements(count - size_, value);
    undo.dismiss();
}

std::uint64_t paged_store::hash(page_hash hash_page) const {
    if (pool_ == nullptr) return 0;
    const std::lock_guard lock(pool_->mutex);
    close();
    return kept_hash(node_at(root_), hash_page);
}

} // namespace takt::detail
