/* Keeps work in the browser's database, so that it outlasts a reload and the server.

   Each page load that edits writes a record of its own, and no tab ever overwrites another's. A reload
   finds its record through sessionStorage. A new tab starts from the latest one. */
(() => {
  const grace = (window.grace ??= {});
  const RECORDS = 30;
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

  grace.keptProblem = async (key) => done((await table("problems")).get(key));

  /** Give the document kept for a store, if any, and keep every later change to it. */
  grace.keep = async (store) => {
    try {
      const connection = await (database ??= open());
      const records = await grace.keptRecords(store);
      const pointer = `grace-dash ${store}`;
      const source = sessionStorage.getItem(pointer) ?? records[0]?.key ?? "nothing";
      const kept = await grace.keptProblem(source);
      sessionStorage.setItem(pointer, source);

      const key = `${Date.now()} ${Math.random()}`;
      const model = grace.model(store);
      const save = () => {
        const problem = model.get();
        const transaction = connection.transaction(["problems", "records"], "readwrite");
        const [problems, index] = ["problems", "records"].map((name) => transaction.objectStore(name));
        problems.put(problem, key);
        index.put({ key, store, at: Date.now(), title: problem.title, nodes: problem.nodes.length });
        for (const old of records.splice(RECORDS).filter((record) => record.key !== source)) {
          problems.delete(old.key);
          index.delete(old.key);
        }
        transaction.commit();
        sessionStorage.setItem(pointer, key);
        done(transaction).catch(refuse);
      };
      model.subscribe((_, previous) => previous && save());
      // A tab that stays open for long may see its record make way for newer ones.
      addEventListener("pagehide", () => sessionStorage.getItem(pointer) === key && save());
      return kept;
    } catch (error) {
      refuse(error);
    }
  };
})();
