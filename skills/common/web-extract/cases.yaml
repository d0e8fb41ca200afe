cases:
  - name: an article is read without its surroundings
    kind: normal
    example: true
    input: { url: "https://news.example.com/tea", max_chars: 80 }
    effects:
      - http: { method: GET, url: "https://news.example.com/tea" }
        response:
          status: 200
          headers: { content-type: text/html; charset=utf-8 }
          body: &article |
            <title>Spring tea comes early | Example News</title>
            <nav><a href="/">Home</a> <a href="/world">World</a> <a href="/food">Food</a></nav>
            <article>
              <h1>Spring tea comes early</h1>
              <p>Picking began on <time>Monday</time> in the hills above the lake, nine days sooner than last year.</p>
              <p>Growers put it down to a mild winter. They expect a <b>smaller</b> crop, because the buds had less time to fill.</p>
              <p>The first lots go to <a href="/auction">auction</a> next week, and buyers say that prices are likely to hold until the second picking.</p>
            </article>
            <div class="comments"><p>First! I have never liked tea, and I read this only to say so.</p></div>
            <footer>Example News, all rights reserved.</footer>
            <script>track("<p>not text</p>")</script>
    output:
      title: Spring tea comes early
      text: "Picking began on Monday in the hills above the lake, nine days sooner than last "
      truncated: true
      next_offset: 80

  - name: HTML is read without fetching
    kind: normal
    example: true
    input: { html: "<title>Opening hours</title><p>We open at <b>nine</b>.<p>We close at five." }
    output:
      title: Opening hours
      text: "We open at nine.\n\nWe close at five."
      summary: We open at nine. We close at five.
      truncated: false

  - name: the next offset gives the rest
    kind: normal
    input: { html: *article, url: "https://news.example.com/tea", offset: 80 }
    output:
      text: |-
        year.

        Growers put it down to a mild winter. They expect a smaller crop, because the buds had less time to fill.

        The first lots go to auction next week, and buyers say that prices are likely to hold until the second picking.
      truncated: false

  - name: lists, tables and code keep their shape
    kind: normal
    input:
      html: |
        <article>
        <p>Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.</p>
        <ul><li>Warm the pot<li>Weigh the leaf</ul>
        <table><tr><th>Kind<th>Heat<tr><td>Green<td>80</table>
        <pre><code>if heat &gt; 80 {
            wait();
        }</code></pre>
        <p hidden>Only for subscribers.</p>
        <p>Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup.</p>
        </article>
    output:
      text: |-
        Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.

        Warm the pot
        Weigh the leaf

        Kind | Heat
        Green | 80

        if heat > 80 {
            wait();
        }

        Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup.

  - name: a manual keeps its chapters, notes, code and formulas
    kind: normal
    input:
      html: |
        <title>Brewing - Leaf</title><main><h1>Brewing<a class=headerlink href=#top>¶</a></h1>
        <section id=heat><h2>Heat</h2><p>Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.</p>
        <aside class=note>Never boil the water twice.</aside>
        <pre><code>kettle on</code></pre><pre><code>kettle off</code></pre></section>
        <section id=cookies><h2>Cookies</h2><p>Bake <math><msup><mi>n</mi><mn>2</mn></msup></math> of them, for 10<sup>3</sup> seconds.</p>
        <table><tr><th>Kind<th>Milk<th>Lemon<tr><td><p>Black<td><td><p>yes</table></section>
        <section id=comments><h2>Comments</h2><p>Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup, which many drinkers think is the best.</p></section></main>
    output:
      title: Brewing
      text: |-
        Heat

        Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.

        Never boil the water twice.

        kettle on

        kettle off

        Cookies

        Bake n^2 of them, for 10^3 seconds.

        Kind | Milk | Lemon
        Black | | yes

        Comments

        Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup, which many drinkers think is the best.

  - name: headings and lists are kept on a page with no article element
    kind: normal
    input:
      html: |
        <div class=container><p>Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.</p>
        <p>Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup, which many drinkers think is the best one of them all.</p>
        <h2>You need</h2><ul><li><label><input type=checkbox> 3 g of leaf</label><li>A pot</ul>
        <p>Keep the leaf in a tin, away from light and from anything that smells, and use it within a year of the picking, since green tea fades faster than black.</p>
        <h2>Steps</h2><ol><li>Warm the pot.<li>Pour.</ol></div>
    output:
      text: |-
        Each kind of tea wants its own heat, and water that is too hot makes a green tea bitter within seconds. A kettle with a thermostat is the simplest way to get it right.

        Pour off all the water when the time is up, or the leaf goes on steeping and spoils the second cup, which many drinkers think is the best one of them all.

        You need

        3 g of leaf
        A pot

        Keep the leaf in a tin, away from light and from anything that smells, and use it within a year of the picking, since green tea fades faster than black.

        Steps

        Warm the pot.
        Pour.

  - name: plain text comes back as it is
    kind: normal
    input: &page { url: "https://example.com/a" }
    effects:
      - http: &get { method: GET, url: "https://example.com/a" }
        response: { status: 200, headers: { content-type: Text/Plain }, body: "a <b> c\r\n  d\r\n" }
    output: { title: "", text: "a <b> c\n  d" }

  - name: an offset counts characters and not bytes
    kind: boundary
    input: { html: "<p>今年🍵春茶提前上市。", offset: 2, max_chars: 3 }
    output: { text: 🍵春茶, summary: 今年🍵春茶提前上市。, next_offset: 5, total_chars: 10 }

  - name: text that just fits is not truncated
    kind: boundary
    input: { html: "<p>Tea.", max_chars: 4 }
    output: { text: Tea., truncated: false }

  - name: an offset past the end gives no text
    kind: boundary
    input: { html: "<p>Tea.", offset: 9 }
    output: { text: "", truncated: false, total_chars: 4 }

  - name: XHTML with a byte order mark and upper-case tags reads the same
    kind: boundary
    input: { html: "\uFEFF<?xml version='1.0'?>\r\n<HTML><SCRIPT src='a.js'/><TITLE>Tea</TITLE><P>One\r\ncup.</P>" }
    output: { title: Tea, text: One cup. }

  - name: an empty html field beside a URL is ignored
    kind: boundary
    input: { url: "https://example.com/a", html: "" }
    effects:
      - http: *get
        response: { status: 200, body: "<p>Tea." }
    output: { text: Tea. }

  - name: an empty URL beside HTML is ignored
    kind: boundary
    input: { url: "", html: "<p>Tea." }
    output: { text: Tea. }

  - name: a brief item among unmarked menus is read
    kind: boundary
    input:
      html: |
        <div><a href=/1>绿茶与白茶专区</a> <a href=/2>红茶与黑茶专区</a> <a href=/3>茶壶茶杯与水壶</a> <a href=/4>配送与退货说明</a></div>
        <div>今年春茶比去年提前九天开采，茶农说这是因为冬天不冷。<br>由于茶芽生长的时间较短，今年的产量预计会有所下降。<br>第一批新茶将在下周拍卖，买家认为价格会保持稳定。</div>
        <ul><li><a href=/5>为什么泡绿茶的水不能太烫</a><li><a href=/6>一场决定茶价的拍卖会</a></ul>
    output:
      text: |-
        今年春茶比去年提前九天开采，茶农说这是因为冬天不冷。
        由于茶芽生长的时间较短，今年的产量预计会有所下降。
        第一批新茶将在下周拍卖，买家认为价格会保持稳定。

  - name: exactly 30% links is read
    kind: boundary
    input: { html: "<p><a href=/>Tea</a> is hot" }
    output: { text: Tea is hot }

  - name: a short note under a long menu is read
    kind: boundary
    input:
      html: |
        <nav><a href=/a>Green tea and white tea</a> <a href=/b>Black tea and dark tea</a> <a href=/c>Pots, cups and kettles</a> <a href=/d>Delivery and returns</a></nav>
        <p>The shop is closed on Monday while we count our stock. Orders placed that day will be sent on Tuesday.</p>
    output:
      text: The shop is closed on Monday while we count our stock. Orders placed that day will be sent on Tuesday.

  - name: over 30% links is refused
    kind: error
    input: { html: "<p><a href=/>Teas</a> are hot" }
    error: TOO_MANY_LINKS

  - name: an index with teasers is refused
    kind: error
    input:
      html: |
        <h2><a href=/1>Spring tea comes nine days early this year</a></h2><p>Growers put it down to a mild winter.</p>
        <h2><a href=/2>Why your kettle is too hot for green tea</a></h2><p>Eighty degrees is plenty, say the tasters.</p>
        <h2><a href=/3>The auction that sets the price of a cup</a></h2><p>A morning among the buyers, lot by lot.</p>
    error: TOO_MANY_LINKS

  - name: small print does not make an index an article
    kind: error
    input:
      html: |
        <h1>Latest</h1>
        <p><a href=/1>Spring tea comes nine days early this year, and the growers know why</a>
        <p><a href=/2>Why your kettle is too hot for green tea, and what to do about it</a>
        <div class=legal><p>All text and pictures on this site belong to its publisher.<p>None of them may be copied without written permission.<p>Prices are given in good faith, and are no offer to sell or to buy any tea at any time.</div>
    error: TOO_MANY_LINKS

  - name: a PDF is refused
    kind: error
    input: *page
    effects:
      - http: *get
        response: { status: 200, headers: { content-type: application/pdf }, body: { base64: JVBERi0xLjcK } }
    error: UNSUPPORTED_CONTENT_TYPE

  - name: a page that scripts draw has no text
    kind: error
    input: { html: "<div id=app></div><script>draw()</script><noscript>Turn on scripts.</noscript>" }
    error: NO_TEXT

  - name: a missing page is the caller's to fix
    kind: error
    input: *page
    effects:
      - http: *get
        response: { status: 404, body: "<p>Sorry, no such page." }
    error: PAGE_NOT_FOUND

  - name: a page behind a login is refused
    kind: error
    input: *page
    effects:
      - http: *get
        response: { status: 401 }
    error: PAGE_REFUSED

  - name: a busy site can be tried later
    kind: error
    input: *page
    effects:
      - http: *get
        response: { status: 429 }
    error: SITE_UNAVAILABLE

  - name: one of url and html is needed
    kind: error
    input: {}
    error: NO_PAGE_GIVEN

triggers:
  should:
    - What does https://example.com/post say?
    - Summarize the article at this link.
    - Strip the menus from this HTML and give me the text.
    - 帮我提取这个网页的正文。
  should_not:
    - Search the web for green tea prices.
    - Read the total from this PDF invoice.
    - 帮我写一个网页。
