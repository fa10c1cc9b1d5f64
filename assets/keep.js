/* Keeps work in the browser's database, so that it outlasts a reload and the server.

   Each page load that edits writes a record of its own, and no tab ever overwrites another's. A reload
   finds its record through sessionStorage. A new tab starts from the latest one. */
(() => {
  const grace = (window.grace ??= {});
  const RECORDS = 30;
  const DAYS = 30;
  const DAY = 24 * 3600 * 1000;
  const done = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = request.oncomplete = () => resolve(request.result);
      request.onerror = request.onabort = () => reject(request.error);
    });

  let database;
  function open() {
    const request = indexedDB.open("grace-dash", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("problems");
      request.result.createObjectStore("records", { keyPath: "key" });
    };
    return done(request);
  }

  const table = async (name) => (await (database ??= open())).transaction(name).objectStore(name);

  function refuse(error) {
    const text = `This browser cannot keep your work across a reload (${error?.name}). Use Save to keep it.`;
    grace.notify(text, "warning");
  }

  /** What is kept of a store, latest first: {key, at, title, nodes}. */
  grace.keptRecords = async (store) =>
    (await done((await table("records")).getAll()))
      .filter((record) => record.store === store)
      .sort((first, second) => second.at - first.at);

  /* A document is kept a key at a time, so that an edit writes only what it changed. */
  const partsOf = (key) => IDBKeyRange.bound([key], [key, []]);

  grace.keptProblem = async (key) => {
    const parts = await done((await table("problems")).getAll(partsOf(key)));
    return parts.length ? Object.fromEntries(parts) : undefined;
  };

  /** Write what differs from `written`, and drop the records that are both old and many. */
  function save(connection, record, problem, written, records) {
    const transaction = connection.transaction(["problems", "records"], "readwrite");
    const [problems, index] = ["problems", "records"].map((name) => transaction.objectStore(name));
    if (!written.nodes) problems.delete(partsOf(record.key));
    for (const name of Object.keys({ ...written, ...problem })) {
      if (problem[name] === undefined) problems.delete([record.key, name]);
      else if (problem[name] !== written[name]) problems.put([name, problem[name]], [record.key, name]);
    }
    index.put({ ...record, title: problem.title, nodes: problem.nodes.length });
    for (const old of records.splice(RECORDS).filter(({ at }) => record.at - at > DAYS * DAY)) {
      problems.delete(partsOf(old.key));
      index.delete(old.key);
    }
    transaction.commit();
    return done(transaction);
  }

  /** Give the document kept for a store, if any, and keep every later change to it. */
  grace.keep = async (store) => {
    try {
      const connection = await (database ??= open());
      const records = await grace.keptRecords(store);
      // The tab remembers its source too, in case the first write of its own record does not finish.
      const pointer = `grace-dash ${store}`;
      const wanted = JSON.parse(sessionStorage.getItem(pointer)) ?? [records[0]?.key];
      const source = wanted.find((key) => records.some((record) => record.key === key));
      sessionStorage.setItem(pointer, JSON.stringify([source]));
      const kept = source && (await grace.keptProblem(source));

      const record = { key: `${Date.now()} ${Math.random()}`, store, at: 0 };
      let written = {};
      grace.model(store).subscribe((problem, previous) => {
        if (!previous) return;
        if (Date.now() - record.at > DAY) written = {}; // another tab may have dropped the record by now
        record.at = Date.now();
        save(connection, record, problem, written, records).catch((error) => {
          record.at = 0;
          refuse(error);
        });
        written = problem;
        sessionStorage.setItem(pointer, JSON.stringify([record.key, source]));
      });
      return kept;
    } catch (error) {
      refuse(error);
    }
  };
})();
