// Tables of records for the C++ to search. Classes and fields are named in strings.

class GenericEnum {
  string FilterClass;
  string ValueField;
  string NameField;
}

class GenericTable {
  // The rows and columns.
  string FilterClass;
  string FilterClassField;
  list<string> Fields;
  string CppTypeName = FilterClass;

  // The order of the rows, and the function that searches by it.
  string PrimaryKeyName;
  list<string> PrimaryKey;
  bit PrimaryKeyReturnRange = false;
  bit PrimaryKeyEarlyOut = false;
}

class SearchIndex {
  list<string> Key;
  GenericTable Table;
  bit EarlyOut = false;
}
