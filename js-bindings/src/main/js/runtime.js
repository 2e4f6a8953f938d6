// Smaller or faster forms of some of TeaVM's support functions, which the bundler puts in their
// place. Every bounds, null and cast check still runs and still throws what it threw.

// TeaVM's gives every object a field for its identity hash, which works as well when it is absent.
let jl_Object = function () {};

let $rt_classWithoutFields = (parent) =>
  parent
    ? function () {
        parent.call(this);
      }
    : function () {};

let $rt_str = (text) => {
  if (text === null) return null;
  const string = new jl_String();
  string.$nativeString = text;
  return string;
};

// The bundler passes the array's length. Read here, for arrays of every kind, it would be slow.
let $rt_checkBounds = (index, length) => (index < 0 || index >= length ? $rt_throwAIOOBE() : index);
let $rt_checkUpperBound = (index, length) => (index >= length ? $rt_throwAIOOBE() : index);

// For the short arrays that Java mostly makes, fill() costs more than the rest of this.
let $rt_createArray = (type, size) => {
  const data = new Array(size);
  for (let i = 0; i < size; i++) data[i] = null;
  return new ($rt_arraycls(type))(data);
};

let $rt_newClassMetadata = (known) =>
  Object.assign(
    {
      parent: null,
      superinterfaces: [],
      primitiveKind: 0,
      itemType: null,
      arrayType: null,
      classObject: null,
      assignableCache: null,
    },
    known,
  );

// No Java exception leaves the program, so none needs a stack trace or a class's name.
let $rt_fillNativeException = (exception) => {
  exception.$jsException = { [$rt_javaExceptionProp]: exception };
};

// TeaVM's fails if what JavaScript threw is not an object.
let $rt_wrapException = (thrown) =>
  (thrown && thrown[$rt_javaExceptionProp]) || $rt_createException($rt_str(String(thrown)));

let $dbg_class = () => '';
let jl_Object_toString = () => $rt_str('Object');
