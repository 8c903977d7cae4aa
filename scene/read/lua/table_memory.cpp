#include "scene/read/lua/table_memory.hpp"

namespace isomarch::lua {

struct TableMemory::Charge {
  Charge(Total counter, size_t size) : total(std::move(counter)), bytes(size) { *total += bytes; }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { *total -= bytes; }

  Total total;
  size_t bytes;
};

namespace {

using Charges = std::vector<std::shared_ptr<TableMemory::Charge>>;

/// Leaves out tables, which count themselves.
size_t weight(const Value& value) {
  if (value.is_text()) return value.text().size();
  if (!value.is_list() || value.is_triple()) return 0;
  size_t bytes = 4 * allocation_overhead + value.items().capacity() * sizeof(Value);
  for (const Value& item : value.items()) bytes += weight(item);
  return bytes;
}

struct CountedTable : Table {
  CountedTable(std::vector<Member> given, Place where, TableMemory::Total total, size_t bytes, Charges lists)
      : Table(std::move(given), std::move(where)), own(std::move(total), bytes), shared(std::move(lists)) {}

  TableMemory::Charge own;
  Charges shared;
};

}  // namespace

std::pair<TablePtr, size_t> TableMemory::make(std::vector<Member> members, Place place) {
  constexpr size_t long_list = 64;  // A shorter one costs less to count again than to look up.
  size_t own_bytes = sizeof(CountedTable) + 3 * allocation_overhead + members.capacity() * sizeof(Member);
  size_t list_bytes = 0;
  Charges lists;
  for (const Member& member : members) {
    own_bytes += member.key.size();
    if (!member.value.is_list() || member.value.size() < long_list) {
      own_bytes += weight(member.value);
      continue;
    }
    std::weak_ptr<Charge>& known = long_lists_[&member.value.items()];
    std::shared_ptr<Charge>& charge = lists.emplace_back(known.lock());
    if (charge) continue;
    known = charge = std::make_shared<Charge>(total_, weight(member.value));
    list_bytes += charge->bytes;
  }
  return {std::make_shared<CountedTable>(std::move(members), std::move(place), total_, own_bytes, std::move(lists)),
          own_bytes + list_bytes};
}

}  // namespace isomarch::lua
